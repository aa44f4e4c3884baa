// Command agent runs one stage of a package on the host whose root is mounted in its container.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"skyhook.example/operator/internal/agent"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	code := agent.New().Run(ctx, os.Args[1:])
	stop()
	os.Exit(code)
}
