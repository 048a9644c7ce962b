; What to double-click in the zip. A shortcut cannot move with its folder, and a script shows a console.
Target amd64-unicode
RequestExecutionLevel user
SilentInstall silent
Name "Tablée"
Icon "${FOLDER}/tablee.ico"
OutFile "${FOLDER}/Tablee.exe"

!include FileFunc.nsh
!include LogicLib.nsh

LoadLanguageFile "${NSISDIR}/Contrib/Language files/English.nlf"
LoadLanguageFile "${NSISDIR}/Contrib/Language files/French.nlf"
LangString Extract ${LANG_ENGLISH} "Extract the whole zip first: right-click it, and choose Extract All."
LangString Extract ${LANG_FRENCH} "Décompressez d'abord tout le zip : clic droit, puis Extraire tout."

Section
  ${GetParameters} $0
  ClearErrors
  Exec '"$EXEDIR\python\pythonw.exe" -m tablee_server.cli.launcher $0'
  ; From inside a zip, Windows extracts only the file that was clicked.
  ${If} ${Errors}
    MessageBox MB_ICONEXCLAMATION "$(Extract)"
  ${EndIf}
SectionEnd
