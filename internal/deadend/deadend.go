// Package deadend is a proxy on loopback that forwards nothing. Give [Start] a handler, and a browser
// [Proxy.BrowserFlags]: whatever site it asks for, over http or https, that handler answers, and no name is looked up.
package deadend

import (
	"bufio"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/base64"
	"errors"
	"io"
	"log"
	"net"
	"net/http"
	"sync"
	"time"
)

// Proxy is a running proxy.
type Proxy struct {
	server      *http.Server
	certificate tls.Certificate
	tunnels     *tunnels
}

// Start has site answer every request until [Proxy.Close].
func Start(site http.Handler) (*Proxy, error) {
	certificate, err := selfSigned()
	if err != nil {
		return nil, err
	}
	listener, err := net.ListenTCP("tcp4", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return nil, err
	}
	p := &Proxy{
		certificate: certificate,
		tunnels:     &tunnels{addr: listener.Addr(), conns: make(chan net.Conn), closed: make(chan struct{})},
	}
	p.server = &http.Server{
		ReadHeaderTimeout: time.Minute,
		ErrorLog:          log.New(io.Discard, "", 0), // a browser drops spare connections in mid-handshake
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

// Port is where it listens.
func (p *Proxy) Port() int { return p.tunnels.addr.(*net.TCPAddr).Port }

// BrowserFlags send all of a browser's traffic here, and make it trust this run's certificate for any site.
func (p *Proxy) BrowserFlags() []string {
	key := sha256.Sum256(p.certificate.Leaf.RawSubjectPublicKeyInfo)
	return []string{
		"--proxy-server=" + p.tunnels.addr.String(),
		"--proxy-bypass-list=<-loopback>",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
		"--ignore-certificate-errors-spki-list=" + base64.StdEncoding.EncodeToString(key[:]),
	}
}

// Close stops the proxy.
func (p *Proxy) Close() error { return errors.Join(p.server.Close(), p.tunnels.Close()) }

// tunnel accepts a CONNECT and serves what follows it: TLS, or the plain HTTP that opens a ws:// socket.
func (p *Proxy) tunnel(w http.ResponseWriter) {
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
		conn = tls.Server(conn, &tls.Config{Certificates: []tls.Certificate{p.certificate}})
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
		Subject:   pkix.Name{CommonName: "schai-host"},
		NotBefore: time.Now().Add(-time.Hour),
		NotAfter:  time.Now().AddDate(0, 0, 30),
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}
