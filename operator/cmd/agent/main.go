// Command agent runs one stage of a package on the host whose root is mounted in its container.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"skyhook.example/operator/internal/agent"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM)
	// Otherwise nothing would say why the pod stays Terminating.
	dropNotice := context.AfterFunc(ctx, func() {
		fmt.Fprintln(os.Stderr, "got SIGTERM: what is running may finish, and nothing more will start")
	})
	code := agent.New().Run(ctx, os.Args[1:])
	dropNotice()
	stop()
	os.Exit(code)
}
