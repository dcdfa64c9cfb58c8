package io.clusterboost.failover;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.test.Application;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.UUID;

/**
 * A network namespace for each of the soak's places, joined by a bridge that also carries the database. It is built
 * inside the private network that {@code verification/run} makes, and goes with it.
 */
final class Namespaces {

    static final String DATABASE_ADDRESS = "10.77.0.1";

    /** The argument that a node needs to reach beyond loopback, as it does here. */
    static final String SECRET = "--cluster.secret=" + UUID.randomUUID();

    private static final String RULES = """
            add table bridge faults
            add chain bridge faults between { type filter hook forward priority 0; }
            add chain bridge faults to_database { type filter hook input priority 0; }
            add chain bridge faults from_database { type filter hook output priority 0; }
            flush table bridge faults
            """;

    /** How far a place is cut off. */
    enum Link {
        WHOLE,
        DATABASE_ONLY,
        NONE
    }

    private final Link[] links;

    Namespaces(int places) {
        if (run("ip", "-o", "link", "show", "up").lines().findAny().isPresent()) {
            throw new IllegalStateException(
                    "The soak needs an empty network of its own. Start it with verification/run, as root.");
        }
        ip("link set lo up");
        ip("link add name bridge0 type bridge");
        ip("link set bridge0 address 02:00:00:00:00:01 up");
        ip("address add " + DATABASE_ADDRESS + "/24 dev bridge0");
        links = new Link[places];
        for (int place = 0; place < places; place++) {
            String name = name(place);
            ip("netns add " + name);
            ip("link add name " + name + " type veth peer name eth0 netns " + name);
            ip("link set " + name + " master bridge0 up");
            ip("-n " + name + " address add 10.77.0." + (10 + place) + "/24 dev eth0");
            ip("-n " + name + " link set eth0 up");
            ip("-n " + name + " link set lo up");
            links[place] = Link.WHOLE;
        }
    }

    Application inside(int place, Application application) {
        return application.withArguments(SECRET).through("ip", "netns", "exec", name(place));
    }

    /** Packets are dropped without a word to either side. */
    void set(int place, Link link) {
        links[place] = link;
        StringBuilder rules = new StringBuilder(RULES);
        for (int each = 0; each < links.length; each++) {
            List<String> drops = switch (links[each]) {
                case WHOLE -> List.of();
                case DATABASE_ONLY -> List.of("between iifname", "between oifname");
                case NONE ->
                    List.of("between iifname", "between oifname", "to_database iifname", "from_database oifname");
            };
            for (String drop : drops) {
                rules.append("add rule bridge faults %s %s drop%n".formatted(drop, name(each)));
            }
        }
        run("nft", rules.toString());
    }

    private static String name(int place) {
        return "place" + place;
    }

    private static void ip(String arguments) {
        run(("ip " + arguments).split(" ", -1));
    }

    private static String run(String... command) {
        try {
            Process process =
                    new ProcessBuilder(command).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(List.of(command) + " failed: " + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
