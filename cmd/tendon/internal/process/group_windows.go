package process

import (
	"os"
	"os/exec"
	"strconv"
	"syscall"
)

func ownGroup() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}

// KillGroup kills a program from [Command], with all that it has started.
func KillGroup(p *os.Process) error {
	// The handle keeps the id from being reused. Once p is waited for, there is none.
	return p.WithHandle(func(uintptr) {
		if exec.Command("taskkill", "/T", "/F", "/PID", strconv.Itoa(p.Pid)).Run() != nil {
			_ = p.Kill()
		}
	})
}

// EndSignals returns the signals that ask a program to end.
func EndSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }
