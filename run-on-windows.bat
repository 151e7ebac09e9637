@echo off
rem Double-click this file to run the bot on Windows. It installs what it needs in .venv, beside it.
rem In a terminal it also takes a command, as in: .\run-on-windows doctor
setlocal DisableDelayedExpansion
set "code=1"

rem Windows unpacks a file by itself when it is opened from inside a zip.
if not exist "%~dp0deploy\launch.py" goto still_zipped

rem Each is tried, since "python" may be too old, or only the Microsoft Store's stub.
set "check=import sys; sys.exit(sys.version_info < (3, 11) or sys.maxsize < 2**32)"
set "python=py -3"
call %python% -c "%check%" >nul 2>nul
if "%errorlevel%"=="0" goto launch
set "python=python"
call %python% -c "%check%" >nul 2>nul
if "%errorlevel%"=="0" goto launch

echo The bot needs 64-bit Python 3.11 or newer, and none was found on this computer.
echo Install it from https://www.python.org/downloads/ and then open this file again.
goto finish

:still_zipped
echo This file needs the rest of the bot's folder, and it may still be inside the zip.
echo Right-click the zip and choose Extract All. Then open run-on-windows in the new folder.
goto finish

:launch
%python% "%~dp0deploy\launch.py" %*
set "code=%errorlevel%"

:finish
rem A double-click gives no command, and its window would close before the error could be read.
if not "%code%"=="0" if "%~1"=="" pause
exit /b %code%
