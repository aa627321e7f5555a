; The installer, for one user and without administrator rights. windows-installer runs it in its build folder.

Target amd64-unicode
SetCompressor /SOLID lzma
RequestExecutionLevel user
ManifestDPIAware true
Name ldaviz
BrandingText "ldaviz ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\ldaviz"

!include LogicLib.nsh
!include MUI2.nsh

!define PROGRAM "$INSTDIR\ldaviz-gui.exe"
!define CLASSES "Software\Classes"
!define FILE_TYPE "ldaviz.workspace"
!define INSTALLED_APP "Software\Microsoft\Windows\CurrentVersion\Uninstall\ldaviz"
!define SHCNE_ASSOCCHANGED 0x08000000

!define MUI_ICON icon.ico
!define MUI_UNICON icon.ico
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString Welcome ${LANG_ENGLISH} "ldaviz shows Linear Discriminant Analysis beside PCA.$\n$\nIt is installed for you alone, and needs neither Python nor administrator rights."
LangString Welcome ${LANG_SIMPCHINESE} "ldaviz 将线性判别分析与 PCA 并排展示。$\n$\n仅为当前用户安装，无需 Python，也无需管理员权限。"
LangString Running ${LANG_ENGLISH} "ldaviz is running. Save your work and close it first."
LangString Running ${LANG_SIMPCHINESE} "ldaviz 正在运行。请先保存您的工作并关闭它。"
LangString Preparing ${LANG_ENGLISH} "Preparing the first start…"
LangString Preparing ${LANG_SIMPCHINESE} "正在为首次启动做准备…"
LangString Workspace ${LANG_ENGLISH} "ldaviz workspace"
LangString Workspace ${LANG_SIMPCHINESE} "ldaviz 工作区"

; A library that is loaded cannot be opened for writing.
!macro WaitUntilClosed
    ${DoWhile} ${FileExists} "$INSTDIR\runtime\${PYTHON_DLL}"
        ClearErrors
        FileOpen $0 "$INSTDIR\runtime\${PYTHON_DLL}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(Running)" /SD IDCANCEL IDRETRY +2
        Abort "$(Running)"
    ${Loop}
!macroend

!macro EditPath action
    ExecWait '"$INSTDIR\runtime\pythonw.exe" -I "$INSTDIR\runtime\user_path.py" ${action} "$INSTDIR"'
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro AnnounceFileTypes
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Section
    !insertmacro WaitUntilClosed
    ${If} ${FileExists} "${PROGRAM}"
        RMDir /r "$INSTDIR\runtime" ; that of an earlier version
    ${EndIf}
    SetOutPath "$INSTDIR"
    File /r ldaviz/*
    WriteUninstaller "$INSTDIR\uninstall.exe"

    WriteRegStr HKCU "${INSTALLED_APP}" DisplayName ldaviz
    WriteRegStr HKCU "${INSTALLED_APP}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${INSTALLED_APP}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${INSTALLED_APP}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${INSTALLED_APP}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${INSTALLED_APP}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${INSTALLED_APP}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${INSTALLED_APP}" NoModify 1
    WriteRegDWORD HKCU "${INSTALLED_APP}" NoRepair 1

    WriteRegStr HKCU "${CLASSES}\.ldaviz" "" "${FILE_TYPE}"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}" "" "$(Workspace)"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "${CLASSES}\${FILE_TYPE}\shell\open\command" "" '"${PROGRAM}" "%1"'
    !insertmacro AnnounceFileTypes
    !insertmacro EditPath add

    ; Python compiles a module when it is first used, which would make the first start slow.
    DetailPrint "$(Preparing)"
    InitPluginsDir
    nsExec::Exec /TIMEOUT=120000 '"$INSTDIR\ldaviz.exe" render iris --window -o "$PLUGINSDIR\window.png"'
    Pop $0

    SetOutPath "$DOCUMENTS" ; the shortcut starts there, and so do the dialogs that open and save
    CreateShortcut "$SMPROGRAMS\ldaviz.lnk" "${PROGRAM}"
SectionEnd

; Preferences, recovered drawings and any files that the user put into the folder stay.
Section Uninstall
    !insertmacro WaitUntilClosed
    !insertmacro EditPath remove
    ReadRegStr $0 HKCU "${CLASSES}\.ldaviz" ""
    ${If} $0 == "${FILE_TYPE}"
        DeleteRegKey HKCU "${CLASSES}\.ldaviz"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\${FILE_TYPE}"
    DeleteRegKey HKCU "${INSTALLED_APP}"
    !insertmacro AnnounceFileTypes

    Delete "$SMPROGRAMS\ldaviz.lnk"
    RMDir /r "$INSTDIR\runtime"
    Delete "$INSTDIR\ldaviz.exe"
    Delete "${PROGRAM}"
    Delete "$INSTDIR\LICENSES.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"
SectionEnd
