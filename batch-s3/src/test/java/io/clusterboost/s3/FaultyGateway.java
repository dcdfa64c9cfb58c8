package io.clusterboost.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Passes signed requests on to the test server, one for each connection, and spoils some of the answers. */
final class FaultyGateway implements AutoCloseable {

    enum Fault {
        /** The request is not carried out. */
        SLOW_DOWN,
        /** The answer ends halfway through. */
        CUT,
        /** The request is carried out, and the answer is an error. */
        ANSWER_LOST
    }

    private record Rule(String firstLine, Fault fault, AtomicInteger left) {}

    private static final Pattern LENGTH = Pattern.compile("(?im)^content-length: (\\d+)");

    final AtomicLong sent = new AtomicLong();
    final AtomicInteger requests = new AtomicInteger();
    private final List<Rule> rules = new CopyOnWriteArrayList<>();
    private final ServerSocket listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    private final int serverPort;

    FaultyGateway(int serverPort) throws IOException {
        this.serverPort = serverPort;
        new Thread(this::accept).start();
    }

    String endpoint() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** @param firstLine a regular expression for how a request begins */
    void spoil(String firstLine, Fault fault, int times) {
        rules.add(new Rule("(?s)" + firstLine + ".*", fault, new AtomicInteger(times)));
    }

    /** Drops the rules, and says whether each has struck as often as it should. */
    boolean wereAllMet() {
        boolean met = rules.stream().allMatch(rule -> rule.left().get() <= 0);
        rules.clear();
        return met;
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                new Thread(() -> serve(client)).start();
            }
        } catch (IOException closed) {
            // The tests are over.
        }
    }

    private void serve(Socket client) {
        try (client) {
            String head = headOf(client.getInputStream());
            requests.incrementAndGet();
            Matcher length = LENGTH.matcher(head);
            byte[] body = client.getInputStream().readNBytes(length.find() ? Integer.parseInt(length.group(1)) : 0);
            Fault fault = rules.stream()
                    .filter(rule ->
                            head.matches(rule.firstLine()) && rule.left().getAndDecrement() > 0)
                    .map(Rule::fault)
                    .findFirst()
                    .orElse(null);
            byte[] answer = fault == Fault.SLOW_DOWN ? error(503, "SlowDown") : forward(head, body);
            answer = fault == Fault.ANSWER_LOST ? error(500, "InternalError") : answer;
            int count = fault == Fault.CUT ? answer.length / 2 : answer.length;
            sent.addAndGet(count);
            client.getOutputStream().write(answer, 0, count);
        } catch (IOException gone) {
            // The client has lost interest.
        }
    }

    private byte[] forward(String head, byte[] body) throws IOException {
        try (Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
            server.getOutputStream()
                    .write(head.replaceFirst("(?i)connection: keep-alive", "Connection: close")
                            .getBytes(ISO_8859_1));
            server.getOutputStream().write(body);
            return server.getInputStream().readAllBytes();
        }
    }

    private static String headOf(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf("\r\n\r\n", Math.max(0, head.length() - 4)) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new IOException("No request came");
            }
            head.append((char) next);
        }
        return head.toString();
    }

    private static byte[] error(int status, String code) {
        String body = "<Error><Code>" + code + "</Code><Message>Try again</Message></Error>";
        return ("HTTP/1.1 " + status + " Error\r\nConnection: close\r\nContent-Length: " + body.length() + "\r\n\r\n"
                        + body)
                .getBytes(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
