module skyhook.example/tools

go 1.26.0

require github.com/google/go-containerregistry v0.22.1 // indirect
