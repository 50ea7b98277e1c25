; Installs for one user, with no administrator's rights. The user's data lives elsewhere, and is never touched.
; The build defines VERSION, FOLDER, ICON, SIDE_PICTURE, PYTHON_DLL, KILOBYTES, QUICK and OUTPUT.

Target amd64-unicode
!if ${QUICK} == 1
  SetCompress off
!else
  SetCompressor /SOLID lzma
  SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include MUI2.nsh
!include WinVer.nsh

!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Statewalk"
!define CLASSES "Software\Classes"
!define FILE_TYPE "Statewalk.File"

Name Statewalk
OutFile "${OUTPUT}"
BrandingText "Statewalk ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\Statewalk"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${SIDE_PICTURE}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\Statewalk.exe"
!define MUI_PAGE_CUSTOMFUNCTION_LEAVE CheckFolder
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(DataStays)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Japanese

LangString TooOld ${LANG_ENGLISH} "Statewalk needs Windows 10, version 1809, or later."
LangString TooOld ${LANG_JAPANESE} "Statewalk には Windows 10 バージョン 1809 以降が必要です。"
LangString Running ${LANG_ENGLISH} "Statewalk is running. Close it, and try again."
LangString Running ${LANG_JAPANESE} "Statewalk が実行中です。終了してから、もう一度お試しください。"
LangString Taken ${LANG_ENGLISH} "$INSTDIR holds other files. Choose an empty folder."
LangString Taken ${LANG_JAPANESE} "$INSTDIR には別のファイルがあります。空のフォルダーを選んでください。"
LangString Unwritable ${LANG_ENGLISH} "You cannot write in $INSTDIR. Choose a folder of your own."
LangString Unwritable ${LANG_JAPANESE} "$INSTDIR には書き込めません。自分のフォルダーを選んでください。"
LangString DataStays ${LANG_ENGLISH} "Statewalk will be removed. Your puzzles, records and settings are kept."
LangString DataStays ${LANG_JAPANESE} "Statewalk を削除します。パズル、記録、設定は残ります。"
LangString FileType ${LANG_ENGLISH} "Statewalk game"
LangString FileType ${LANG_JAPANESE} "Statewalk のゲーム"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName Statewalk
VIAddVersionKey /LANG=0 FileDescription "Statewalk Setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright ""

!macro Refuse message
  MessageBox MB_OK|MB_ICONEXCLAMATION "${message}" /SD IDOK
  SetErrorLevel 2
  Abort
!macroend

; Windows lets nobody write to a library that is loaded.
!macro WaitUntilClosed
  ${DoWhile} ${FileExists} "$INSTDIR\runtime\${PYTHON_DLL}"
    ClearErrors
    FileOpen $0 "$INSTDIR\runtime\${PYTHON_DLL}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 3
      Quit
    ${EndIf}
  ${Loop}
!macroend

; Only what the installer wrote: the user may keep other files in the folder.
!macro RemoveProgram
  RMDir /r "$INSTDIR\runtime"
  RMDir /r "$INSTDIR\licences"
  Delete "$INSTDIR\bin\statewalk.exe"
  RMDir "$INSTDIR\bin"
  Delete "$INSTDIR\Statewalk.exe"
!macroend

!macro ChangePath verb
  nsExec::Exec '"$INSTDIR\runtime\python.exe" -s "$INSTDIR\runtime\user_path.py" ${verb}'
  Pop $0
  SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=1000
!macroend

Function .onInit
  ${IfNot} ${AtLeastWin10}
  ${OrIfNot} ${AtLeastBuild} 17763  ; version 1809, the oldest that Qt runs on
    !insertmacro Refuse "$(TooOld)"
  ${EndIf}
FunctionEnd

Function CheckFolder
  ; Upgrading deletes runtime and licences whole, so they must be ours.
  ${If} ${FileExists} "$INSTDIR\runtime\portable"
    !insertmacro Refuse "$(Taken)"
  ${ElseIfNot} ${FileExists} "$INSTDIR\Statewalk.exe"
  ${AndIfNot} ${FileExists} "$INSTDIR\runtime\start.py"
    ${If} ${FileExists} "$INSTDIR\runtime"
    ${OrIf} ${FileExists} "$INSTDIR\licences"
    ${OrIf} ${FileExists} "$INSTDIR\Uninstall.exe"
      !insertmacro Refuse "$(Taken)"
    ${EndIf}
  ${EndIf}
  CreateDirectory "$INSTDIR"
  ClearErrors
  GetTempFileName $0 "$INSTDIR"
  ${If} ${Errors}
    !insertmacro Refuse "$(Unwritable)"
  ${EndIf}
  Delete $0
FunctionEnd

Section
  ${If} ${Silent}  ; else the first page has checked it
    Call CheckFolder
  ${EndIf}
  !insertmacro WaitUntilClosed
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  WriteUninstaller "$INSTDIR\Uninstall.exe"

  SetOutPath "$DOCUMENTS"  ; where the shortcut starts, and so where file dialogs do
  CreateShortcut "$SMPROGRAMS\Statewalk.lnk" "$INSTDIR\Statewalk.exe"
  !insertmacro ChangePath add

  WriteRegStr HKCU "${CLASSES}\.statewalk" "" "${FILE_TYPE}"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(FileType)"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "$INSTDIR\Statewalk.exe,0"
  WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"$INSTDIR\Statewalk.exe" "%1"'
  ${RefreshShellIcons}

  WriteRegStr HKCU "${LISTING}" DisplayName Statewalk
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\Statewalk.exe"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\Uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\Uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  ${If} ${FileExists} "$INSTDIR\Statewalk.exe"  ; else the uninstaller was moved, among someone else's files
  ${OrIf} ${FileExists} "$INSTDIR\runtime\start.py"
    !insertmacro WaitUntilClosed
    !insertmacro ChangePath remove
    !insertmacro RemoveProgram
  ${EndIf}
  Delete "$INSTDIR\Uninstall.exe"
  RMDir "$INSTDIR"

  ReadRegStr $0 HKCU "${LISTING}" InstallLocation
  ${If} $0 == $INSTDIR  ; else these belong to a later copy, in another folder
    Delete "$SMPROGRAMS\Statewalk.lnk"
    ReadRegStr $0 HKCU "${CLASSES}\.statewalk" ""
    ${If} $0 == "${FILE_TYPE}"
      DeleteRegKey HKCU "${CLASSES}\.statewalk"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${LISTING}"
    ${RefreshShellIcons}
  ${EndIf}
SectionEnd
