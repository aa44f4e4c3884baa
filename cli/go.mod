module skyhook.example/cli

go 1.26.0

require skyhook.example/operator v0.0.0

require (
	github.com/google/go-containerregistry v0.22.1 // indirect
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/spf13/cobra v1.10.2 // indirect
	github.com/spf13/pflag v1.0.10 // indirect
	golang.org/x/sys v0.51.0 // indirect
	golang.org/x/term v0.49.0 // indirect
	k8s.io/cli-runtime v0.37.2 // indirect
)

replace skyhook.example/operator => ../operator
