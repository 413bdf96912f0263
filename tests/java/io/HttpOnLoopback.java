import com.sun.net.httpserver.HttpServer;
import java.io.*;
import java.net.*;
import java.net.http.*;

public class HttpOnLoopback {
    public static void main(String[] args) throws Exception {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            int received = exchange.getRequestBody().readAllBytes().length;
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream body = exchange.getResponseBody()) {
                body.write((exchange.getRequestMethod() + " " + exchange.getRequestURI() + " " + received).getBytes());
            }
        });
        server.start();
        URI base = URI.create("http://127.0.0.1:" + server.getAddress().getPort());

        Show.value("URL", () -> new String(base.resolve("/old?x=1").toURL().openStream().readAllBytes()));
        HttpRequest post = HttpRequest.newBuilder(base.resolve("/new")).POST(HttpRequest.BodyPublishers.ofByteArray(new byte[300_000])).build();
        Show.value("HttpClient", () -> HttpClient.newHttpClient().send(post, HttpResponse.BodyHandlers.ofString()).body());
        server.stop(0);
    }
}

//> URL: GET /old?x=1 0
//> HttpClient: POST /new 300000
