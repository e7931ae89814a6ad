// Plays one duel through cgo and prints its events as JSON: fight diku.frc warrior troll 1
//
// CGO_LDFLAGS names the library, as in "target/release/libfracas_c.a -lstdc++ -lm".
package main

// #cgo CFLAGS: -I${SRCDIR}/../../include
// #include <stdlib.h>
// #include "fracas.h"
import "C"

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"strconv"
	"unsafe"
)

const mostSteps = 100_000

type object = map[string]any

// call gives the answer or the error of one call. Each has its own reply, so goroutines may share a zone.
func call(function func(*C.FracasReply) C.FracasStatus) ([]byte, error) {
	var reply C.FracasReply
	defer C.fracas_reply_free(&reply)
	status := function(&reply)
	answer := C.GoBytes(unsafe.Pointer(reply.data), C.int(reply.size))
	if status != C.FRACAS_OK {
		return nil, errors.New(string(answer))
	}
	return answer, nil
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

type zone struct{ handle C.FracasZone }

func open(file []byte, seed uint64) (z zone) {
	var program C.FracasProgram
	bytes := C.CBytes(file)
	defer C.free(bytes)
	must(call(func(reply *C.FracasReply) C.FracasStatus {
		return C.fracas_program_load(bytes, C.size_t(len(file)), &program, reply)
	}))
	defer C.fracas_program_free(program, nil)
	must(call(func(reply *C.FracasReply) C.FracasStatus {
		return C.fracas_zone_new(program, C.uint64_t(seed), &z.handle, reply)
	}))
	return z
}

func (z zone) send(command any) ([]byte, error) {
	text := C.CString(string(must(json.Marshal(command))))
	defer C.free(unsafe.Pointer(text))
	return call(func(reply *C.FracasReply) C.FracasStatus {
		return C.fracas_zone_send(z.handle, text, reply)
	})
}

func (z zone) stands(name string) bool {
	text := C.CString(string(must(json.Marshal(object{"entity": name}))))
	defer C.free(unsafe.Pointer(text))
	answer := must(call(func(reply *C.FracasReply) C.FracasStatus {
		return C.fracas_zone_query(z.handle, text, reply)
	}))
	var entity *struct{ Dead bool }
	if err := json.Unmarshal(answer, &entity); err != nil {
		log.Fatal(err)
	}
	return entity != nil && !entity.Dead
}

func main() {
	if len(os.Args) != 5 {
		log.Fatal("usage: fight FILE A B SEED")
	}
	a, b := os.Args[2], os.Args[3]
	z := open(must(os.ReadFile(os.Args[1])), must(strconv.ParseUint(os.Args[4], 10, 64)))
	defer C.fracas_zone_free(z.handle, nil)

	must(z.send(object{"spawn": object{"as": a, "creature": a, "team": "a"}}))
	must(z.send(object{"spawn": object{"as": b, "creature": b, "team": "b"}}))
	must(z.send(object{"attack": object{"actor": a, "target": b}}))
	must(z.send(object{"attack": object{"actor": b, "target": a}}))

	for step := 0; step < mostSteps && z.stands(a) && z.stands(b); step++ {
		// A pack with manual turns waits to be asked. Any other goes by the clock.
		if _, refused := z.send("next_turn"); refused != nil {
			must(z.send(object{"advance": 1}))
		} else if z.stands(a) && z.stands(b) {
			_, _ = z.send("auto")
		}
	}
	fmt.Printf("%s\n", must(call(func(reply *C.FracasReply) C.FracasStatus {
		return C.fracas_zone_drain_events(z.handle, reply)
	})))
}
