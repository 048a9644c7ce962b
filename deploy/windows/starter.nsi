; What to double-click in the zip. A shortcut cannot move with its folder, and a script shows a console.
Target amd64-unicode
RequestExecutionLevel user
SilentInstall silent
Name "Tablée"
Icon "${FOLDER}/tablee.ico"
OutFile "${FOLDER}/Tablee.exe"

!define PYTHON "$EXEDIR\python\pythonw.exe"
; Beside the program, since the firewall asks again for each copy of it.
!define EXPLAINED "$EXEDIR\python\firewall-explained"

!include FileFunc.nsh
!include LogicLib.nsh

LoadLanguageFile "${NSISDIR}/Contrib/Language files/English.nlf"
LoadLanguageFile "${NSISDIR}/Contrib/Language files/French.nlf"
!include firewall.nsh
LangString Extract ${LANG_ENGLISH} "Extract the whole zip first: right-click it, and choose Extract All."
LangString Extract ${LANG_FRENCH} "Décompressez d'abord tout le zip : clic droit, puis Extraire tout."

Section
  ${If} ${FileExists} "${PYTHON}"
  ${AndIfNot} ${FileExists} "${EXPLAINED}"
    MessageBox MB_ICONINFORMATION|MB_SETFOREGROUND "$(Firewall)"
    FileOpen $0 "${EXPLAINED}" w
    FileClose $0
  ${EndIf}
  ${GetParameters} $0
  ClearErrors
  Exec '"${PYTHON}" -m tablee_server.cli.launcher $0'
  ; From inside a zip, Windows extracts only the file that was clicked.
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Extract)"
  ${EndIf}
SectionEnd
