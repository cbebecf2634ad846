//go:build !unix && !windows

package process

import (
	"os"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr { return nil }

// KillGroup kills a program from [Command].
func KillGroup(p *os.Process) error { return p.Kill() }

// EndSignals returns the signals that ask a program to end.
func EndSignals() []os.Signal { return []os.Signal{os.Interrupt} }
