module github.com/tendon/tendon

go 1.26

require (
	github.com/moby/sys/atomicwriter v0.1.0
	golang.org/x/image v0.45.0
	pgregory.net/rapid v1.3.0
)

require (
	github.com/moby/sys/sequential v0.6.0 // indirect
	golang.org/x/sys v0.47.0 // indirect
)
