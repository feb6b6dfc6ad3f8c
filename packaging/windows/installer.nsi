; The installer for Windows. `schai-host install` does the work; this adds a window and an entry in "Installed apps".
; scripts/windows-installer.sh builds it.

; A 64-bit installer needs no 32-bit Wine to be tested, but not every build of NSIS can make one.
!if /FileExists "${NSISDIR}/Stubs/lzma-${ARCH}-unicode"
  Target ${ARCH}-unicode
!else
  Target x86-unicode
!endif
ManifestDPIAware true
RequestExecutionLevel user
SetCompressor lzma
Name Schai
BrandingText "Schai ${VERSION}"
OutFile "${OUT}"

; SIGN is a command that signs the file named after it.
!if "${SIGN}" != ""
  !finalize '${SIGN} "%1"' = 0
  !uninstfinalize '${SIGN} "%1"' = 0
!endif

!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\schai-host"
!define MUI_ICON schai.ico
!define MUI_UNICON schai.ico
!include MUI2.nsh
!include LogicLib.nsh

Page custom Introduce
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; The system's language is chosen, or else the first.
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE Russian

!macro Text name russian english
  LangString ${name} ${LANG_RUSSIAN} "${russian}"
  LangString ${name} ${LANG_ENGLISH} "${english}"
!macroend
!insertmacro Text Lang ru en
!insertmacro Text Title "Установка Schai" "Install Schai"
!insertmacro Text Subtitle "Агент, который работает в вашей вкладке браузера" "An agent that works in your own browser tab"
!insertmacro Text Introduction \
  "Schai будет установлен только для вас и подключён к Chrome, Edge, Brave, Chromium и Яндекс Браузеру, если они есть. \
  Права администратора не нужны.$\n$\nЗатем откроется страница с оставшимися шагами.$\n$\nПапка: $INSTDIR" \
  "Schai will be installed for you alone, and joined to whichever of Chrome, Edge, Brave, Chromium and Yandex Browser \
  you have. It needs no administrator.$\n$\nA page with the remaining steps will then open.$\n$\nFolder: $INSTDIR"
!insertmacro Text NotStarted \
  "Не удалось запустить schai-host.exe. Проверьте, не заблокировал ли его антивирус." \
  "schai-host.exe could not be started. Check whether an antivirus has blocked it."
!insertmacro Text NotInstalled \
  "Установка не завершена. Причина названа на странице, которая открылась в браузере. Если страницы нет, установите \
  Chrome или Edge браузером по умолчанию и повторите." \
  "The installation is not complete. The page that has opened in your browser says why. If there is no such page, \
  make Chrome or Edge your default browser and try again."
!insertmacro Text NotRemoved \
  "Удалено не всё. Закройте браузер и клиенты MCP и повторите. Если не поможет, установите Schai заново и удалите." \
  "Not everything was removed. Close the browser and any MCP client, then try again. If that fails, install Schai again first."
!insertmacro Text DeleteKeys \
  "Удалить и ваши ключи от сервисов моделей? Иначе они останутся на этом компьютере, в папке $APPDATA\schai-host." \
  "Delete your keys to model services too? Otherwise they remain on this computer, in $APPDATA\schai-host."
!insertmacro Text Removed \
  "Осталось убрать расширение Schai на странице chrome://extensions. Ваши настройки и сохранённые поручения остались." \
  "One step is left: remove the Schai extension on chrome://extensions. Your settings and saved errands are kept."

; Runs the copy of the host in $PLUGINSDIR on $INSTDIR, with no console. $0 is its exit status, or "error".
!macro Host arguments
  System::Call 'kernel32::SetEnvironmentVariable(t "SCHAI_HOST_HOME", t d)' ; d is $INSTDIR
  nsExec::Exec '"$PLUGINSDIR\schai-host.exe" --lang $(Lang) ${arguments}'
  Pop $0
!macroend

!macro Fail message
  MessageBox MB_ICONSTOP "${message}" /SD IDOK
  SetErrorLevel 1
  Quit
!macroend

; The folder is /D=, or else that of an earlier installation, or else the one that schai-host would choose.
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
Function .onInit
  ${If} $INSTDIR == ""
    ReadEnvStr $INSTDIR SCHAI_HOST_HOME
  ${EndIf}
  ${If} $INSTDIR == ""
    StrCpy $INSTDIR "$LOCALAPPDATA\schai-host"
  ${EndIf}
FunctionEnd

Function Introduce
  !insertmacro MUI_HEADER_TEXT "$(Title)" "$(Subtitle)"
  nsDialogs::Create 1018
  Pop $0
  ${NSD_CreateLabel} 0 0 100% 100% "$(Introduction)"
  Pop $0
  ${NSD_AddStyle} $0 ${SS_NOPREFIX} ; an & in the path is no shortcut
  nsDialogs::Show
FunctionEnd

Section
  InitPluginsDir
  File "/oname=$PLUGINSDIR\schai-host.exe" "${BINARY}"
  ${If} ${Silent}
    !insertmacro Host install
  ${Else}
    !insertmacro Host "install --open"
  ${EndIf}

  ; Even an installation that broke off can be removed.
  ${If} ${FileExists} "$INSTDIR\receipt.json"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    File "/oname=$INSTDIR\LICENCES.txt" "${LICENCES}"
    WriteRegStr HKCU "${ENTRY}" DisplayName Schai
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "$INSTDIR\uninstall.exe"
    WriteRegStr HKCU "${ENTRY}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
  ${EndIf}

  ${If} $0 == error
    !insertmacro Fail "$(NotStarted)"
  ${ElseIf} $0 != 0
    !insertmacro Fail "$(NotInstalled)"
  ${EndIf}
  SetAutoClose true
SectionEnd

Section Uninstall
  ${If} ${FileExists} "$INSTDIR\receipt.json"
    InitPluginsDir
    ; A running program cannot delete itself.
    CopyFiles /SILENT "$INSTDIR\bin\schai-host.exe" "$PLUGINSDIR\schai-host.exe"
    ${If} ${Cmd} `MessageBox MB_YESNO|MB_ICONQUESTION|MB_DEFBUTTON2 "$(DeleteKeys)" /SD IDNO IDYES`
      !insertmacro Host "uninstall --delete-keys"
    ${Else}
      !insertmacro Host uninstall
    ${EndIf}
    ${If} $0 != 0
      !insertmacro Fail "$(NotRemoved)"
    ${EndIf}
  ${EndIf}
  Delete "$INSTDIR\uninstall.exe"
  Delete "$INSTDIR\LICENCES.txt"
  RMDir "$INSTDIR" ; only if it is empty
  DeleteRegKey HKCU "${ENTRY}"
  MessageBox MB_ICONINFORMATION "$(Removed)" /SD IDOK
  SetAutoClose true
SectionEnd
