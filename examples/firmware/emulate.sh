#!/bin/bash
# Usage: emulate.sh IMAGE
# Time follows the count of instructions, so every run is the same. qemu would warn that the
# board's Ethernet chip is not connected.
exec qemu-system-arm -machine mps2-an385 -nodefaults -nic none -display none -icount shift=0 \
    -chardev stdio,id=console -semihosting-config enable=on,chardev=console \
    -kernel "$1" </dev/null 2> >(grep -v 'nic lan9118.0 has no peer' >&2)
