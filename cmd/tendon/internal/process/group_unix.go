//go:build unix

package process

import (
	"os"
	"syscall"
)

// A session of its own, rather than only a group, makes a program that asks for
// a password fail instead of stopping in the background for ever.
func ownGroup() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setsid: true} }

// KillGroup kills a program from [Command], with all that it has started.
func KillGroup(p *os.Process) error { return syscall.Kill(-p.Pid, syscall.SIGKILL) }

// EndSignals returns the signals that ask a program to end.
func EndSignals() []os.Signal {
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT}
}
