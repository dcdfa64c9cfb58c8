package io.clusterboost.steps.internal.jpa;

import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.internal.convert.Conversions;
import io.clusterboost.mapping.internal.text.StoredText;
import jakarta.persistence.metamodel.EmbeddableType;
import jakarta.persistence.metamodel.EntityType;
import jakarta.persistence.metamodel.SingularAttribute;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.springframework.beans.DirectFieldAccessor;
import org.springframework.util.ClassUtils;

/**
 * An entity's id as JPQL orders and compares it.
 *
 * @param prefix leads from the entity {@code e} to the parts
 * @param parts their names and types
 * @param simple whether the id is its one part, or else an object that has the parts as fields
 */
record EntityKey(String prefix, SortedMap<String, Class<?>> parts, boolean simple) {

    static EntityKey of(EntityType<?> entity) {
        Collection<? extends SingularAttribute<?, ?>> attributes;
        String prefix = "e.";
        boolean simple = false;
        if (entity.hasSingleIdAttribute()) {
            SingularAttribute<?, ?> id = entity.getSingularAttributes().stream()
                    .filter(SingularAttribute::isId)
                    .findFirst()
                    .orElseThrow();
            simple = !(id.getType() instanceof EmbeddableType<?>);
            attributes =
                    id.getType() instanceof EmbeddableType<?> embedded ? embedded.getSingularAttributes() : List.of(id);
            prefix += simple ? "" : id.getName() + ".";
        } else {
            attributes = entity.getIdClassAttributes();
        }
        SortedMap<String, Class<?>> parts = new TreeMap<>();
        for (SingularAttribute<?, ?> attribute : attributes) {
            Class<?> type = ClassUtils.resolvePrimitiveIfNecessary(attribute.getJavaType());
            // Databases sort and compare an enum column in different ways.
            if (type.isEnum()
                    || type.isArray()
                    || Conversions.find(String.class, type).isEmpty()) {
                throw new BadDataException("The id of %s cannot be a key: its part %s is a %s. Read its table instead."
                        .formatted(entity.getName(), attribute.getName(), type.getSimpleName()));
            }
            parts.put(attribute.getName(), type);
        }
        return new EntityKey(prefix, parts, simple);
    }

    String paths() {
        return parts.keySet().stream().map(prefix::concat).collect(Collectors.joining(", "));
    }

    Map<String, Object> partsOf(Object id) {
        Map<String, Object> values = new LinkedHashMap<>();
        for (String name : parts.keySet()) {
            values.put(name, simple ? id : Objects.requireNonNull(new DirectFieldAccessor(id).getPropertyValue(name)));
        }
        return values;
    }

    /** The position of a row of {@link #paths}. */
    String positionOf(Object[] row) {
        Map<String, Object> values = new LinkedHashMap<>();
        parts.keySet().forEach(name -> values.put(name, row[values.size()]));
        return StoredText.encode(values);
    }

    /** The entities after a position, or else those up to and including it. Adds the values to the parameters. */
    String compare(String position, boolean after, Map<String, Object> parameters) {
        Map<String, String> texts = StoredText.decode(position, text -> text);
        List<String> names = new ArrayList<>(parts.keySet());
        Collections.reverse(names);
        String sign = after ? " >" : " <";
        String condition = "";
        for (String name : names) {
            String parameter = (after ? "cb_after_" : "cb_through_") + name;
            parameters.put(
                    parameter,
                    Conversions.between(String.class, Objects.requireNonNull(parts.get(name)))
                            .apply(Objects.requireNonNull(texts.get(name))));
            String strict = prefix + name + sign + " :" + parameter;
            String orEqual = prefix + name + sign + "= :" + parameter;
            condition = condition.isEmpty()
                    ? (after ? strict : orEqual)
                    : orEqual + " and (" + strict + " or (" + condition + "))";
        }
        return condition;
    }
}
