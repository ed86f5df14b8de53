@echo off
rem Runs Drover on Windows.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
"%java%" -Dprogram=drover %JAVA_OPTS% -jar "%~dp0..\lib\quarkus-run.jar" %*
exit /b %ERRORLEVEL%
