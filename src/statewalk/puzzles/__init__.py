"""The puzzle families, their codes and files, and the library."""
