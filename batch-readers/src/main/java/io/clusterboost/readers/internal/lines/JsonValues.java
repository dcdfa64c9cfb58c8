package io.clusterboost.readers.internal.lines;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.BadValueException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.internal.convert.Conversion;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.shape.Binding;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.mapping.internal.shape.Shape;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.io.JsonStringEncoder;
import tools.jackson.core.json.JsonFactory;

/** Reads nested JSON into maps, lists, arrays, records and beans, by the rules that hold for a row's own values. */
final class JsonValues {

    static final int MOST_DEPTH = 100;

    /** The limit on a line bounds its names, texts and numbers. */
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(MOST_DEPTH)
                    .maxNameLength(Integer.MAX_VALUE)
                    .maxStringLength(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private static final Conversion TO_DECIMAL = Conversions.between(String.class, BigDecimal.class);
    private static final int DIGITS_IN_LONG = 18;

    private JsonValues() {}

    static JsonParser parser(char[] chars, int from, int to) {
        return JSON.createParser(ObjectReadContext.empty(), chars, from, to - from);
    }

    static boolean hasFirstValue(String line, String tag) {
        try (JsonParser parser = parser(line.toCharArray(), 0, line.length())) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    && parser.nextName() != null
                    && parser.nextToken().isScalarValue()
                    && parser.getString().equalsIgnoreCase(tag);
        } catch (JacksonException malformed) {
            return false;
        }
    }

    static String quoted(String text) {
        StringBuilder quoted = new StringBuilder().append('"');
        JsonStringEncoder.getInstance().quoteAsString(text, quoted);
        return quoted.append('"').toString();
    }

    /** The text is well formed, and is not {@code null}. */
    static Object read(String text, ResolvableType type) {
        try (JsonParser parser = parser(text.toCharArray(), 0, text.length())) {
            parser.nextToken();
            return Objects.requireNonNull(fit(tree(parser), type));
        } catch (BadValueException misfit) {
            throw misfit;
        } catch (BadDataException misfit) {
            throw new BadValueException(text, "is refused by " + type.toClass().getSimpleName());
        }
    }

    /** The type of a record's component or a bean's property, with its generics where a field shows them. */
    static ResolvableType typeOf(Class<?> owner, Column column) {
        java.lang.reflect.Field field = ReflectionUtils.findField(owner, column.name(), column.type());
        return field == null || Map.class.isAssignableFrom(owner)
                ? ResolvableType.forClass(column.type())
                : ResolvableType.forField(field, owner);
    }

    private static @Nullable Object tree(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> object = new LinkedHashMap<>();
                for (String key; (key = parser.nextName()) != null; ) {
                    if (object.containsKey(key)) {
                        throw new BadValueException(key, "is a key twice in one object");
                    }
                    parser.nextToken();
                    object.put(key, tree(parser));
                }
                yield object;
            }
            case START_ARRAY -> {
                List<@Nullable Object> array = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    array.add(tree(parser));
                }
                yield array;
            }
            case VALUE_NUMBER_INT -> whole(parser.getString());
            case VALUE_NUMBER_FLOAT -> TO_DECIMAL.apply(parser.getString());
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> null;
            default -> parser.getString();
        };
    }

    private static Object whole(String digits) {
        if (digits.length() <= DIGITS_IN_LONG) {
            return Long.valueOf(digits);
        }
        BigDecimal number = (BigDecimal) TO_DECIMAL.apply(digits);
        return number.toBigInteger().bitLength() < Long.SIZE ? (Object) number.longValue() : number;
    }

    private static @Nullable Object fit(@Nullable Object value, ResolvableType wanted) {
        Class<?> type = wanted.toClass();
        if (value == null && type.isPrimitive()) {
            throw new BadValueException("null", "does not fit a " + type.getName());
        }
        if (value == null || type == Object.class) {
            return value;
        }
        if (value instanceof List<?> list
                && (type.isArray() || type.isAssignableFrom(ArrayList.class) || type == Set.class)) {
            ResolvableType element = type.isArray() ? wanted.getComponentType() : wanted.getGeneric(0);
            List<@Nullable Object> elements = new ArrayList<>();
            list.forEach(each -> elements.add(fit(each, element)));
            return type == Set.class
                    ? new LinkedHashSet<>(elements)
                    : Conversions.between(ArrayList.class, type).apply(elements);
        }
        if (value instanceof Map<?, ?> map && type.isAssignableFrom(LinkedHashMap.class)) {
            Map<@Nullable Object, @Nullable Object> entries = new LinkedHashMap<>();
            map.forEach((key, each) -> entries.put(fit(key, wanted.getGeneric(0)), fit(each, wanted.getGeneric(1))));
            if (entries.size() < map.size()) {
                throw new BadValueException(
                        map,
                        "has two keys that are the same "
                                + wanted.getGeneric(0).toClass().getSimpleName());
            }
            return entries;
        }
        if (value instanceof Map<?, ?> map
                && !type.isArray()
                && !Collection.class.isAssignableFrom(type)
                && Conversions.find(String.class, type).isEmpty()) {
            return object(map, type);
        }
        // As text, a boolean is no number.
        Object plain = value instanceof Boolean ? value.toString() : value;
        return Conversions.find(plain.getClass(), type)
                .orElseThrow(() -> new BadValueException(value, "is no " + type.getSimpleName()))
                .apply(plain);
    }

    /** A key that nothing takes, beside a property that stays empty, may be that property misspelt. */
    private static Object object(Map<?, ?> map, Class<?> type) {
        Shape<?> shape = Shape.of(type);
        List<String> keys = map.keySet().stream().map(String::valueOf).toList();
        List<String> absent = shape.wanted().stream()
                .map(Column::name)
                .filter(name -> ColumnNames.indexOf(name, keys) < 0)
                .toList();
        if (!absent.isEmpty() && keys.size() > shape.wanted().size() - absent.size()) {
            throw new BadValueException(
                    map,
                    "has no " + String.join(", ", absent) + ", and has a key that a " + type.getSimpleName()
                            + " lacks");
        }
        List<String> names = Stream.concat(keys.stream(), absent.stream()).toList();
        Binding<?> binding = shape.bind(
                names.stream()
                        .map(name -> new Column(name, Object.class, false))
                        .toList(),
                "the object");
        @Nullable Object[] values = new Object[binding.slots().size()];
        for (int at = 0; at < values.length; at++) {
            Binding.Slot slot = binding.slots().get(at);
            values[at] = fit(map.get(names.get(slot.source())), typeOf(type, slot.target()));
        }
        return binding.create(values);
    }
}
