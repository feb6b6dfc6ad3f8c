package rig

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"
)

// A proxy ends every tunnel in itself: whatever site the browser asks for, the same handler answers.
type proxy struct {
	server  *http.Server
	port    int
	tls     *tls.Config
	tunnels *tunnels
}

func startProxy(site http.Handler) (*proxy, error) {
	certificate, err := selfSigned()
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	p := &proxy{
		port:    listener.Addr().(*net.TCPAddr).Port,
		tls:     &tls.Config{Certificates: []tls.Certificate{certificate}},
		tunnels: &tunnels{addr: listener.Addr(), conns: make(chan net.Conn), closed: make(chan struct{})},
	}
	p.server = &http.Server{
		ErrorLog: log.New(io.Discard, "", 0), // a browser drops spare connections in mid-handshake
		Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.Method == http.MethodConnect {
				p.tunnel(w)
				return
			}
			site.ServeHTTP(w, r)
		}),
	}
	go func() { _ = p.server.Serve(listener) }()
	go func() { _ = p.server.Serve(p.tunnels) }()
	return p, nil
}

// tunnel accepts a CONNECT and serves what follows it: TLS, or the plain HTTP that opens a ws:// socket.
func (p *proxy) tunnel(w http.ResponseWriter) {
	const tlsHandshake = 0x16
	raw, _, err := http.NewResponseController(w).Hijack()
	if err != nil {
		return
	}
	_, _ = io.WriteString(raw, "HTTP/1.1 200 OK\r\n\r\n") // a failure shows in the read below
	reader := bufio.NewReader(raw)
	first, err := reader.Peek(1)
	if err != nil {
		_ = raw.Close()
		return
	}
	var conn net.Conn = peekedConn{raw, reader}
	if first[0] == tlsHandshake {
		conn = tls.Server(conn, p.tls)
	}
	select {
	case p.tunnels.conns <- conn:
	case <-p.tunnels.closed:
		_ = raw.Close()
	}
}

type peekedConn struct {
	net.Conn
	reader *bufio.Reader
}

func (c peekedConn) Read(p []byte) (int, error) { return c.reader.Read(p) }

// tunnels is a listener that yields the insides of CONNECT tunnels.
type tunnels struct {
	addr   net.Addr
	conns  chan net.Conn
	closed chan struct{}
	once   sync.Once
}

func (l *tunnels) Accept() (net.Conn, error) {
	select {
	case conn := <-l.conns:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *tunnels) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *tunnels) Addr() net.Addr { return l.addr }

func selfSigned() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	template := &x509.Certificate{
		Subject:   pkix.Name{CommonName: "mock web"},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().Add(24 * time.Hour),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key}, err
}
