package io.clusterboost.test;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.test.internal.process.Ports;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Properties;

/** Stands in for a node: greets whoever calls its port, and calls the address that a line of its input names. */
final class EchoNode {

    private EchoNode() {}

    public static void main(String[] arguments) throws IOException {
        Properties settings = new Properties();
        for (String argument : arguments) {
            String[] parts = argument.substring(2).split("=", 2);
            settings.setProperty(parts[0], parts[1]);
        }
        if (settings.containsKey("exit")) {
            System.out.println("leaving early");
            System.exit(Integer.parseInt(settings.getProperty("exit")));
        }
        Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("shutting down")));
        InetAddress own = InetAddress.getByName(settings.getProperty("cluster.address", Ports.LOOPBACK));
        ServerSocket listener = new ServerSocket(Integer.parseInt(settings.getProperty("cluster.port", "0")), 10, own);
        TcpProxy.inBackground(() -> greet(listener));
        System.out.println(settings.get("cluster.node-name") + " at " + settings.get("cluster.advertised-address") + " "
                + listener.getLocalPort() + ".");
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String line; (line = input.readLine()) != null; ) {
            String[] words = line.split(" ", -1);
            System.out.println(
                    words[0] + (words.length == 1 ? " heard" : call(own, words[1], Integer.parseInt(words[2]))));
        }
    }

    private static void greet(ServerSocket listener) {
        while (true) {
            try (Socket caller = listener.accept()) {
                caller.getOutputStream().write(1);
            } catch (IOException e) {
                System.out.println(e);
            }
        }
    }

    private static String call(InetAddress own, String host, int port) {
        try (Socket socket = new Socket(host, port, own, 0)) {
            socket.setSoTimeout(2000);
            return socket.getInputStream().read() == 1 ? " answered" : " closed";
        } catch (IOException e) {
            return " silent";
        }
    }
}
