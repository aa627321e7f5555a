/* ldaviz.exe and ldaviz-gui.exe. Python runs inside this process, so that the taskbar shows and pins
   ldaviz, and not Python. ENTRY names the function of ldaviz.cli to call. */

#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define LONGEST_PATH 32768
#define LIBRARY L"\\runtime\\" PYTHON_DLL

int wmain(int count, wchar_t **arguments)
{
    static wchar_t path[LONGEST_PATH + ARRAYSIZE(LIBRARY)];
    GetModuleFileNameW(NULL, path, LONGEST_PATH);
    wcscpy(wcsrchr(path, L'\\'), LIBRARY);
    HMODULE python = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!python) {
        MessageBoxW(NULL, L"The folder “runtime” is missing or damaged. Extract the whole zip file, "
                    L"or install ldaviz again.\n\n“runtime”文件夹缺失或已损坏。请解压整个 zip 文件，或重新安装 ldaviz。",
                    L"ldaviz", MB_ICONERROR);
        return 2;
    }

    wchar_t **command = calloc(count + 4, sizeof *command);
    command[0] = arguments[0];
    command[1] = L"-I"; /* ignore the variables of any other Python */
    command[2] = L"-c";
    command[3] = L"import sys, ldaviz.cli; sys.exit(ldaviz.cli." ENTRY L"())";
    memcpy(command + 4, arguments + 1, (count - 1) * sizeof *command);
    int (*run)(int, wchar_t **) = (void *)GetProcAddress(python, "Py_Main");
    return run(count + 3, command);
}
