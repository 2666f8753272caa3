@echo off
rem Runs the Stance command line on the Java runtime beside this file.
"%~dp0runtime\bin\java" -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -jar "%~dp0stance-cli.jar" %*
exit /b %errorlevel%
