// Command site builds public/dist, and with -serve serves the site. It needs only Go.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"time"
)

func main() {
	address := flag.String("serve", "", "serve public/ at this address, such as localhost:8080")
	archive := flag.String("zip", "", "also write public/ to this zip file")
	flag.Parse()
	log.SetFlags(0)
	if err := build(); err != nil {
		log.Fatal(err)
	}
	if *archive != "" {
		if err := writeZip(*archive); err != nil {
			log.Fatal(err)
		}
	}
	if *address != "" {
		log.Fatal(serve(*address))
	}
}

func serve(address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("%w; choose another port, as in: make run PORT=8081", err)
	}
	fmt.Printf("Downhill is at http://%s/\n", listener.Addr())
	files := http.FileServer(http.Dir("public"))
	server := http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-cache")
		files.ServeHTTP(w, r)
	})}
	return server.Serve(listener)
}
