// Command noop stands in for reboot and systemctl on a host that has no shell.
package main

func main() {}
