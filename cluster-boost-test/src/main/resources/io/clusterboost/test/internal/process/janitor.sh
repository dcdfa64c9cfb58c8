# Each line of input lists the live processes of one workspace, as SIGNAL:PID. Input ends when the workspace
# is closed or its JVM dies, however it dies. Then those processes are ended and the folder $1 is removed.
trap '' INT TERM HUP
while read -r line; do live=$line; done
for process in $live; do kill -s "${process%:*}" "${process#*:}"; done
for process in $live; do
  tries=100
  while [ $((tries -= 1)) -gt 0 ] && kill -0 "${process#*:}"; do sleep 0.05; done
done
rm -rf "$1"
