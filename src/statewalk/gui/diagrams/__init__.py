"""Search trees and state maps: their layout, their drawing, and the widget that shows them."""
