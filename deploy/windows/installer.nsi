; Installs for one user, with no administrator's rights. The games are in $LOCALAPPDATA\tablee,
; which nothing here touches. build.py defines FOLDER, VERSION and OUT.
Target amd64-unicode
SetCompressor zlib
RequestExecutionLevel user
ManifestDPIAware true
Name "Tablée"
BrandingText "Tablée ${VERSION}"
OutFile "${OUT}"
InstallDir "$LOCALAPPDATA\Programs\Tablee"

!define PYTHON "$INSTDIR\python\pythonw.exe"
!define ARGUMENTS "-m tablee_server.cli.launcher"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tablee"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${FOLDER}/tablee.ico"
!define MUI_UNICON "${FOLDER}/tablee.ico"
!insertmacro MUI_PAGE_INSTFILES
!define MUI_FINISHPAGE_TEXT "$(Installed)$\n$\n$(Firewall)"
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION Launch
!insertmacro MUI_PAGE_FINISH
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GamesStay)"
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE French
!include firewall.nsh
LangString Installed ${LANG_ENGLISH} "Tablée's icon is on your desktop."
LangString Installed ${LANG_FRENCH} "L'icône de Tablée est sur votre bureau."
LangString Running ${LANG_ENGLISH} "Tablée is running. Double-click its icon, choose Quit on its page, then try again."
LangString Running ${LANG_FRENCH} "Tablée est en marche. Double-cliquez sur son icône, choisissez Quitter sur sa page, puis recommencez."
LangString GamesStay ${LANG_ENGLISH} "Tablée will be removed. Your games stay in $LOCALAPPDATA\tablee."
LangString GamesStay ${LANG_FRENCH} "Tablée va être désinstallée. Vos parties restent dans $LOCALAPPDATA\tablee."

; An older version goes whole, or its modules would mix with the new ones.
!macro RemoveProgram
  ; Windows lets nobody write to a program that is running.
  ${DoWhile} ${FileExists} "${PYTHON}"
    ClearErrors
    FileOpen $0 "${PYTHON}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
  RMDir /r "$INSTDIR\python"
  RMDir /r "$INSTDIR\licences"
!macroend

Function Launch
  Exec '"${PYTHON}" ${ARGUMENTS}'
FunctionEnd

Section
  SetDetailsPrint none
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FOLDER}/*"
  CreateShortcut "$DESKTOP\Tablée.lnk" "${PYTHON}" "${ARGUMENTS}" "$INSTDIR\tablee.ico"
  CreateShortcut "$SMPROGRAMS\Tablée.lnk" "${PYTHON}" "${ARGUMENTS}" "$INSTDIR\tablee.ico"

  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr HKCU "${ENTRY}" DisplayName "Tablée"
  WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\tablee.ico"
  WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${ENTRY}" NoModify 1
  WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\LICENCES.txt"
  Delete "$INSTDIR\tablee.ico"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$DESKTOP\Tablée.lnk"
  Delete "$SMPROGRAMS\Tablée.lnk"
  DeleteRegKey HKCU "${ENTRY}"
SectionEnd
