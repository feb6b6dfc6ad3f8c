// Package demo is a small shop inside the binary, and a tour of it. [Start] serves the shop to a browser
// that is launched with [Server.BrowserFlags]; [Server.Tour] gives the steps, each with its check.
//
// The shop has an ordinary public name, so the guard treats it as any site. The browser reaches it
// through a proxy on loopback that forwards nothing: no name is looked up, and nothing leaves the computer.
package demo

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/base64"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"

	"schai.ru/schai-host/internal/lang"
)

// Site is the shop's name in a language.
func Site(l lang.Lang) string { return l.F("lavka.example.com", "shop.example.com") }

// Server is the shop and the proxy in front of it.
type Server struct {
	shop        *shop
	http        *http.Server
	tunnels     *tunnels
	certificate tls.Certificate
}

// Start serves the shop until [Server.Close].
func Start() (*Server, error) {
	s := &Server{shop: &shop{}}
	var err error
	if s.certificate, err = selfSigned(); err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0") //nolint:noctx // Does not block.
	if err != nil {
		return nil, err
	}
	s.tunnels = &tunnels{address: listener.Addr(), opened: make(chan net.Conn), closed: make(chan struct{})}
	s.http = &http.Server{
		Handler:           http.HandlerFunc(s.proxy),
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0), // A browser drops spare connections in mid-handshake.
	}
	for _, l := range []net.Listener{listener, s.tunnels} {
		go s.http.Serve(l) //nolint:errcheck // Ends with Close.
	}
	return s, nil
}

// BrowserFlags send all of a browser's traffic here, and make it trust this run's certificate.
func (s *Server) BrowserFlags() []string {
	key := sha256.Sum256(s.certificate.Leaf.RawSubjectPublicKeyInfo)
	return []string{
		"--proxy-server=" + s.tunnels.address.String(),
		"--proxy-bypass-list=<-loopback>",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--ignore-certificate-errors-spki-list=" + base64.StdEncoding.EncodeToString(key[:]),
		"--test-type", // Keeps a warning about the flags above from covering the page.
	}
}

// Close stops the shop.
func (s *Server) Close() error { return errors.Join(s.http.Close(), s.tunnels.Close()) }

// proxy ends every tunnel at the shop, whichever site it was asked for.
func (s *Server) proxy(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodConnect {
		s.shop.ServeHTTP(w, r)
		return
	}
	conn, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(conn, "HTTP/1.1 200 OK\r\n\r\n") // A failure recurs in the handshake.
	select {
	case s.tunnels.opened <- tls.Server(conn, &tls.Config{Certificates: []tls.Certificate{s.certificate}}):
	case <-s.tunnels.closed:
		_ = conn.Close()
	}
}

// tunnels is a listener for the connections that the proxy has taken over.
type tunnels struct {
	address net.Addr
	opened  chan net.Conn
	closed  chan struct{}
	once    sync.Once
}

func (t *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-t.opened:
		return conn, nil
	case <-t.closed:
		return nil, net.ErrClosed
	}
}

func (t *tunnels) Close() error {
	t.once.Do(func() { close(t.closed) })
	return nil
}

func (t *tunnels) Addr() net.Addr { return t.address }

func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		DNSNames:  []string{Site(lang.RU), Site(lang.EN)},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().AddDate(0, 0, 30),
	}
	template.Subject.CommonName = "schai-host demo"
	der, err := x509.CreateCertificate(rand.Reader, template, template, &key.PublicKey, key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
