package io.clusterboost.mapping.internal.shape;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.shape.Binding.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;

/** What rows are read into: a record, a bean, a single value or a map. Immutable. */
public final class Shape<T> {

    private final String name;
    private final List<Column> wanted;
    private final boolean ordered;
    private final Function<List<Slot>, Function<Object[], T>> factory;

    /** Null for a map. */
    private final @Nullable Class<T> type;

    private final Supplier<Set<String>> plainProperties;

    Shape(
            @Nullable Class<T> type,
            List<Column> wanted,
            boolean ordered,
            Function<List<Slot>, Function<Object[], T>> factory) {
        this.type = type;
        this.name = type == null ? "the target" : type.getSimpleName();
        this.wanted = List.copyOf(wanted);
        this.ordered = ordered;
        this.factory = factory;
        this.plainProperties =
                SingletonSupplier.of(() -> type == null ? Set.<String>of() : PlainProperties.of(type))::obtain;
    }

    /**
     * Reads into a record, a class with setters or with one constructor, or a value such as a {@code Long}, which
     * takes an input's only column.
     */
    public static <T> Shape<T> of(Class<T> type) {
        return ObjectShapes.of(type);
    }

    /** Reads into {@link RowMap}s with these names and types; given none, with those of the input. */
    public static Shape<Map<String, Object>> maps(List<Column> columns) {
        return new Shape<>(null, columns, true, slots -> {
            List<Column> bound = slots.stream().map(Slot::target).toList();
            NameIndex index = new NameIndex(names(bound));
            return values -> new RowMap(bound, index, values.clone());
        });
    }

    /** The columns to look for. Empty for a map that takes whatever there is; nameless for a single value. */
    public List<Column> wanted() {
        return wanted;
    }

    /** Whether the items are maps, which can hold a value that the column's own Java type cannot. */
    public boolean isMap() {
        return type == null;
    }

    /**
     * The names for an input that has none of its own. Empty where any will do.
     *
     * @throws BadDataException for a bean, whose properties have no order
     */
    public List<String> namesInOrder() {
        if (!ordered) {
            throw new BadDataException("The properties of " + name + " have no order. Name the columns of the input.");
        }
        return names(wanted).stream().filter(each -> !each.isEmpty()).toList();
    }

    /**
     * Matches the input's columns by name, leaving out those that nothing wants.
     *
     * @param input names the input, for messages
     * @throws BadDataException if a required column is missing, or none matches
     */
    public Binding<T> bind(List<Column> columns, String input) {
        List<Slot> slots = wanted.isEmpty() ? all(columns, input) : matched(columns, input);
        return new Binding<>(
                slots,
                factory.apply(slots),
                column -> isMap() || plainProperties.get().contains(column));
    }

    /**
     * A column that is left out while an optional one stays empty may be that column under another name, and loading on
     * would lose its data. Where the database has a default for the optional one, only a like name raises that doubt.
     *
     * @param ignored names on either side that the user has said to be unrelated
     */
    public void refuseUnmatched(List<String> names, List<String> ignored, String input) {
        List<Slot> slots = bind(
                        names.stream()
                                .map(each -> new Column(each, Object.class, false))
                                .toList(),
                        input)
                .slots();
        List<String> unread = IntStream.range(0, names.size())
                .filter(source -> slots.stream().noneMatch(slot -> slot.source() == source))
                .mapToObj(names::get)
                .filter(each -> !each.isEmpty() && ColumnNames.indexOf(each, ignored) < 0)
                .toList();
        List<Column> unfilled = wanted.stream()
                .filter(column -> slots.stream().noneMatch(slot -> slot.target().equals(column)))
                .filter(column -> ColumnNames.indexOf(column.name(), ignored) < 0)
                .filter(column -> !column.defaulted()
                        || unread.stream().anyMatch(found -> ColumnNames.nearlyMatch(found, column.name())))
                .toList();
        if (!unread.isEmpty() && !unfilled.isEmpty()) {
            throw new BadDataException(input + " has no column for " + String.join(", ", names(unfilled))
                    + ", and nothing takes its " + BadValueException.showAll(unread)
                    + ". Make the names agree or, if they are unrelated,"
                    + " list those of either side in the setting ignore.");
        }
    }

    private static List<Slot> all(List<Column> columns, String input) {
        List<String> names = names(columns);
        return IntStream.range(0, columns.size())
                .filter(index -> !names.get(index).isEmpty())
                .mapToObj(index -> new Slot(indexOf(names.get(index), names, input), columns.get(index)))
                .toList();
    }

    private List<Slot> matched(List<Column> columns, String input) {
        List<String> names = names(columns);
        if (wanted.get(0).name().isEmpty()) {
            if (columns.size() != 1) {
                throw new BadDataException(
                        input + " has the columns " + names + ", and a " + name + " holds only one.");
            }
            return List.of(new Slot(0, wanted.get(0)));
        }
        List<Slot> slots = new ArrayList<>();
        List<String> missing = new ArrayList<>();
        for (Column column : wanted) {
            int source = indexOf(column.name(), names, input);
            if (source >= 0 && (column.required() || isClosest(column, names.get(source), input))) {
                slots.add(new Slot(source, column));
            } else if (column.required()) {
                missing.add(column.name());
            }
        }
        if (!missing.isEmpty() || slots.isEmpty()) {
            throw new BadDataException(input + " has no column for "
                    + String.join(", ", missing.isEmpty() ? names(wanted) : missing) + " of " + name
                    + ". Its columns are " + BadValueException.showAll(names) + ".");
        }
        return slots;
    }

    /** With both {@code user_id} and {@code userid} wanted, one input column must not fill the two. */
    private boolean isClosest(Column column, String source, String input) {
        return wanted.get(indexOf(source, names(wanted), input)).equals(column);
    }

    private static int indexOf(String name, List<String> among, String input) {
        try {
            return ColumnNames.indexOf(name, among);
        } catch (BadDataException twice) {
            throw new BadDataException(input + ": " + twice.getMessage());
        }
    }

    private static List<String> names(List<Column> columns) {
        return columns.stream().map(Column::name).toList();
    }
}
