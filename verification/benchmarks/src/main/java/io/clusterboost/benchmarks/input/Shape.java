package io.clusterboost.benchmarks.input;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.IntStream;

/** The kinds of row. Each but the first differs from it in one way. */
public enum Shape {
    PAYMENTS(Payment.class, 1),
    WIDE(Items.Wide.class, 8),
    LARGE_VALUES(Payment.class, 500),
    UUID_KEYS(Items.ByUuid.class, 2),
    TEXT_KEYS(Items.ByText.class, 2),
    MOSTLY_NULLS(Payment.class, 1),
    NON_ASCII(Payment.class, 1),
    QUOTED(Payment.class, 1),
    BEANS(Items.Bean.class, 1),
    MAPS(Map.class, 1),
    FOUR_INDEXES(Payment.class, 4);

    private static final int LARGE_CHARACTERS = 100_000;

    public final Class<?> type;

    /** About how many plain rows one of these costs, so that every race takes about as long. */
    public final int weight;

    Shape(Class<?> type, int weight) {
        this.type = type;
        this.weight = weight;
    }

    public List<Field> fields() {
        List<Field> plain = List.of(Field.ID, Field.NAME, Field.AMOUNT, Field.STATUS, Field.CREATED);
        List<Field> fields = new ArrayList<>(plain);
        switch (this) {
            case WIDE -> {
                List<String> names = List.of("count", "text", "price", "code", "time");
                IntStream.range(0, 45)
                        .forEach(at -> fields.add(plain.get(at % 5).named(names.get(at % 5) + (1 + at / 5))));
            }
            case LARGE_VALUES -> fields.set(1, new Field("name", "text", String.class, Shape::document));
            case UUID_KEYS -> fields.set(0, new Field("id", "uuid", UUID.class, (set, row, random) -> uuid(random)));
            case TEXT_KEYS ->
                fields.set(
                        0,
                        new Field(
                                "id",
                                "varchar(40)",
                                String.class,
                                (set, row, random) -> uuid(random).toString()));
            case MOSTLY_NULLS ->
                IntStream.range(1, 5).forEach(at -> fields.set(at, plain.get(at).mostlyNull()));
            case NON_ASCII ->
                fields.set(1, Field.NAME.holding((set, row, random) -> "Grüße из 東京 " + set.word(random) + row));
            case QUOTED ->
                fields.set(1, Field.NAME.holding((set, row, random) -> "Oak, \"" + set.word(random) + "\" " + row));
            case PAYMENTS, BEANS, MAPS, FOUR_INDEXES -> {}
        }
        return fields;
    }

    /** Beside the primary key. */
    public List<String> indexes() {
        return this == FOUR_INDEXES ? List.of("name", "amount", "created_date") : List.of();
    }

    boolean hasRandomKeys() {
        return this == UUID_KEYS || this == TEXT_KEYS;
    }

    private static UUID uuid(SplittableRandom random) {
        return new UUID(random.nextLong(), random.nextLong());
    }

    private static String document(InputSet set, long row, SplittableRandom random) {
        StringBuilder text = new StringBuilder();
        while (text.length() < LARGE_CHARACTERS) {
            text.append(set.word(random))
                    .append(' ')
                    .append(random.nextInt(1000))
                    .append(' ');
        }
        return text.append(row).toString();
    }
}
