package io.clusterboost.s3;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

record Order(int id, String note) {

    /** Their notes do not compress to nothing. */
    static List<Order> upTo(int count, int noteLength) {
        return IntStream.rangeClosed(1, count)
                .mapToObj(id -> new Order(
                        id,
                        new Random(id)
                                .ints(noteLength, 'a', 'z' + 1)
                                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                                .toString()))
                .toList();
    }

    static String csv(List<Order> orders) {
        return orders.stream()
                .map(order -> order.id + "," + order.note + "\n")
                .collect(Collectors.joining("", "id,note\n", ""));
    }

    /** Plans with one source, and reads each range with another, as nodes do. */
    static List<Order> readBy(Supplier<Source<Order>> node) {
        return readBy(node, node.get().plan(3, 1));
    }

    static List<Order> readBy(Supplier<Source<Order>> node, Plan plan) {
        List<Order> all = new ArrayList<>();
        for (Range range : plan.ranges()) {
            try (Cursor<Order> cursor = node.get().open(plan.settings(), range)) {
                all.addAll(cursor.next((int) plan.size() + 1, 1 << 30).items());
            }
        }
        return all;
    }
}
