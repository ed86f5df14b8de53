@echo off
rem Runs Drover on Windows.
setlocal
set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME%\bin\java"
set "tuning=-XX:PerMethodRecompilationCutoff=10000 -XX:PerBytecodeRecompilationCutoff=10000"
"%java%" -Dprogram=drover %tuning% %JAVA_OPTS% -jar "%~dp0..\lib\quarkus-run.jar" %*
exit /b %ERRORLEVEL%
