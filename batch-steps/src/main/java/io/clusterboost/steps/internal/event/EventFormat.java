package io.clusterboost.steps.internal.event;

import io.clusterboost.steps.internal.event.ValueKinds.Kind;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.core.ResolvableType;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;

/**
 * Writes items as JSON and reads them back equal, led by the types that the program declares. An item that would not
 * come back so is refused when it is written. Thread-safe.
 */
public final class EventFormat {

    /** Well below the largest packet that MariaDB takes by default. */
    private static final int MOST_BYTES = 4 << 20;

    private static final int DEEPEST = 100;
    private static final JsonFactory JSON =
            JsonFactory.builder().enable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private final ResolvableType itemType;
    private final Map<ResolvableType, ObjectFields> objects = new ConcurrentHashMap<>();

    EventFormat(ResolvableType itemType) {
        this.itemType = itemType;
    }

    byte[] encode(Object item) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(ObjectWriteContext.empty(), bytes)) {
            write(item, itemType, json);
        } catch (IllegalArgumentException unfit) {
            throw new IllegalStateException("An item cannot be stored until it is sent: " + unfit.getMessage()
                    + ". Send a record of plain values, lists, maps and other records, and let the sender's parameter"
                    + " have that type.");
        }
        if (bytes.size() > MOST_BYTES) {
            throw new IllegalStateException("An item that is to be sent takes more than 4 MB. Send a reference to it.");
        }
        return bytes.toByteArray();
    }

    /** The failure quotes nothing of the content. */
    public Object decode(String key, byte[] content) {
        try (JsonParser json = JSON.createParser(ObjectReadContext.empty(), content)) {
            json.nextToken();
            return Objects.requireNonNull(read(itemType, json));
        } catch (RuntimeException misfit) {
            throw new IllegalStateException(
                    ("The stored event %s is no %s as that class is now (%s). Restart the job with"
                                    + " the version of the application that stored it.")
                            .formatted(
                                    key,
                                    itemType.toClass().getName(),
                                    misfit.getClass().getSimpleName()));
        }
    }

    private void write(@Nullable Object value, ResolvableType declared, JsonGenerator json) {
        if (value == null) {
            json.writeNull();
            return;
        }
        Assert.isTrue(
                json.streamWriteContext().getNestingDepth() < DEEPEST, "it is nested too deeply, or holds itself");
        Class<?> type = classOf(declared);
        List<Kind> kinds = ValueKinds.within(type);
        if (kinds.isEmpty()) {
            writeAs(type, value, declared, json);
            return;
        }
        Kind kind = kinds.stream()
                .filter(each -> each.takes().isInstance(value))
                .findFirst()
                .orElseThrow(() -> misfit(value, type));
        json.writeStartArray().writeString(kind.name());
        writeAs(kind.gives(), value, declared, json);
        json.writeEndArray();
    }

    private void writeAs(Class<?> type, Object value, ResolvableType declared, JsonGenerator json) {
        PlainValue<?> plain = PlainValue.ALL.get(type);
        if (plain != null || type.isEnum()) {
            json.writeString(plain != null ? plain.print(value) : ((Enum<?>) value).name());
        } else if (Containers.includes(type)) {
            List<ResolvableType> types = Containers.elementTypes(declared);
            int index = 0;
            json.writeStartArray();
            for (Object element : Containers.elementsOf(value)) {
                write(element, types.get(index++ % types.size()), json);
            }
            json.writeEndArray();
        } else if (value.getClass() != type) {
            throw misfit(value, type);
        } else {
            ObjectFields fields = fieldsOf(type, declared);
            json.writeStartObject();
            fields.types().forEach((name, field) -> write(fields.valueOf(name, value), field, json.writeName(name)));
            json.writeEndObject();
        }
    }

    private @Nullable Object read(ResolvableType declared, JsonParser json) {
        if (json.hasToken(JsonToken.VALUE_NULL)) {
            return null;
        }
        Class<?> type = classOf(declared);
        List<Kind> kinds = ValueKinds.within(type);
        if (kinds.isEmpty()) {
            return readAs(type, declared, json);
        }
        expect(JsonToken.START_ARRAY, json);
        String name = json.nextStringValue();
        Kind kind = kinds.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow();
        json.nextToken();
        Object value = readAs(kind.gives(), declared, json);
        json.nextToken();
        return value;
    }

    private Object readAs(Class<?> type, ResolvableType declared, JsonParser json) {
        PlainValue<?> plain = PlainValue.ALL.get(type);
        if (plain != null || type.isEnum()) {
            expect(JsonToken.VALUE_STRING, json);
            String text = json.getString();
            return plain != null
                    ? plain.parser().apply(text)
                    : Stream.of(type.getEnumConstants())
                            .filter(constant -> ((Enum<?>) constant).name().equals(text))
                            .findFirst()
                            .orElseThrow();
        }
        if (Containers.includes(type)) {
            expect(JsonToken.START_ARRAY, json);
            List<ResolvableType> types = Containers.elementTypes(declared);
            List<@Nullable Object> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(read(types.get(elements.size() % types.size()), json));
            }
            return Containers.of(type, elements);
        }
        expect(JsonToken.START_OBJECT, json);
        ObjectFields fields = fieldsOf(type, declared);
        Map<String, @Nullable Object> values = new HashMap<>();
        for (String name = json.nextName(); name != null; name = json.nextName()) {
            json.nextToken();
            values.put(name, read(Objects.requireNonNull(fields.types().get(name)), json));
        }
        return fields.create(values);
    }

    private ObjectFields fieldsOf(Class<?> type, ResolvableType declared) {
        return objects.computeIfAbsent(
                declared.toClass() == type ? declared : ResolvableType.forClass(type), ObjectFields::new);
    }

    private static Class<?> classOf(ResolvableType declared) {
        return ClassUtils.resolvePrimitiveIfNecessary(declared.toClass());
    }

    private static void expect(JsonToken token, JsonParser json) {
        Assert.isTrue(json.hasToken(token), "Another kind of value was stored");
    }

    private static IllegalArgumentException misfit(Object value, Class<?> declared) {
        return new IllegalArgumentException(
                "it has a " + value.getClass().getName() + " where only " + declared.getName() + " is declared");
    }
}
