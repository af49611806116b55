//go:build e2e && linux

// Package e2e runs permhook in the real hosts, against a scripted model. Start it with e2e/run.
package e2e

import (
	"errors"
	"fmt"
	"net"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

// programs holds the permhook binary, and each host's node_modules under the host's name.
var programs = os.Getenv("E2E_PROGRAMS")

func TestMain(m *testing.M) {
	if err := openLoopback(); err != nil {
		fmt.Fprintf(os.Stderr, "%v\nStart these tests with e2e/run.\n", err)
		os.Exit(1)
	}
	os.Exit(m.Run())
}

// openLoopback brings up the loopback interface of a new network namespace, and refuses any other network.
func openLoopback() error {
	interfaces, err := net.Interfaces()
	if err != nil {
		return err
	}
	for _, each := range interfaces {
		// scripts/wine has brought up loopback in its own namespace.
		if each.Flags&net.FlagUp != 0 && (!underWine || each.Flags&net.FlagLoopback == 0) {
			return fmt.Errorf("not in a new network namespace: %s is up", each.Name)
		}
	}
	if programs == "" {
		return errors.New("E2E_PROGRAMS is not set")
	}
	if underWine {
		return nil
	}
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
