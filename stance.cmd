@echo off
rem Runs the Stance command line, building it first if it is missing or older than its sources.
setlocal DisableDelayedExpansion
set "root=%~dp0"
set "jar=%root%target\quick\stance-cli.jar"
set "seen=%root%target\quick\built-from"

call :check
if not defined stale goto run
if not exist "%root%target" mkdir "%root%target"

rem Several commands started at once wait for one build. The lock is an open file, which Windows
rem lets one process write at a time, and closes if that process is killed.
set "status="
set tries=0
:lock
call :build >"%root%target\launcher-lock.txt"
if defined status goto built
set /a tries+=1
if %tries%==180 exit /b 1
echo Waiting for another build of the Stance command line... 1>&2
ping -n 6 127.0.0.1 >nul
goto lock

:built
if not %status%==0 exit /b 1

:run
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "%jar%" %*
exit /b %errorlevel%

rem A batch file cannot compare dates, but xcopy can list the sources that are newer than a copy.
:check
set stale=yes
if not exist "%jar%" exit /b
xcopy "%root%pom.xml" "%seen%\" /d /l /y | "%SystemRoot%\System32\find" "pom.xml" >nul
if not errorlevel 1 exit /b
xcopy "%root%src\main" "%seen%\" /d /l /y /s | "%SystemRoot%\System32\find" "main" >nul
if not errorlevel 1 exit /b
set "stale="
exit /b

:build
set status=0
call :check
if not defined stale exit /b
echo Building the Stance command line... 1>&2
pushd "%root%"
if exist target\quick rmdir /s /q target\quick
xcopy pom.xml target\quick\built-from\ /q /y >nul
xcopy src\main target\quick\built-from\ /q /y /s >nul
call mvn -B -q -Dquick -Dmaven.test.skip package 1>&2 <nul
if errorlevel 1 set status=1
if %status%==0 for %%j in (target\quick\stance-*-cli.jar) do copy /y "%%j" "%jar%.new" >nul
if %status%==0 move /y "%jar%.new" "%jar%" >nul
popd
if not %status%==0 echo The build failed. It needs JDK 17 or newer, and Maven. 1>&2
exit /b
