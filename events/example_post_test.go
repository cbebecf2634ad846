package events_test

import (
	"bufio"
	"fmt"
	"net"
	"time"

	"github.com/tendon/tendon/ecs"
	"github.com/tendon/tendon/events"
	"github.com/tendon/tendon/systems"
)

type Said struct{ Text string }

type HungUp struct{ Err error }

// receive feeds a world with the lines of a connection.
func receive(w *ecs.World, conn net.Conn) error {
	defer conn.Close()
	lines := bufio.NewScanner(conn)
	for lines.Scan() {
		if err := events.Post(w, Said{Text: lines.Text()}); err != nil {
			return err
		}
	}
	return events.Post(w, HungUp{Err: lines.Err()})
}

// A server's messages reach a world that has no window.
func ExamplePost() {
	server, err := net.Listen("tcp", "127.0.0.1:0")
	check(err)
	defer server.Close()
	go func() {
		client, err := server.Accept()
		check(err)
		fmt.Fprint(client, "welcome\nthe match begins\n")
		client.Close()
	}()

	w, connected := ecs.NewWorld(), true
	events.Subscribe(w, func(w *ecs.World, ev Said) { fmt.Println(ev.Text) })
	events.Subscribe(w, func(w *ecs.World, ev HungUp) {
		fmt.Println("hung up:", ev.Err)
		connected = false
	})

	conn, err := net.Dial("tcp", server.Addr().String())
	check(err)
	go func() { check(receive(w, conn)) }()
	const step = time.Second / 60
	for ticks := time.Tick(step); connected; <-ticks {
		check(systems.Tick(w, step))
	}
	check(w.Close())
	// Output:
	// welcome
	// the match begins
	// hung up: <nil>
}
