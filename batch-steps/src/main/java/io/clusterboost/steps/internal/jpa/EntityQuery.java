package io.clusterboost.steps.internal.jpa;

import io.clusterboost.mapping.Terms;
import io.clusterboost.mapping.internal.shape.ColumnNames;
import io.clusterboost.readers.Range;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.PersistenceUnitUtil;
import jakarta.persistence.Table;
import jakarta.persistence.TypedQuery;
import jakarta.persistence.metamodel.SingularAttribute;
import java.lang.reflect.AnnotatedElement;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.springframework.core.annotation.AnnotationUtils;
import org.springframework.orm.jpa.SharedEntityManagerCreator;
import org.springframework.util.function.SingletonSupplier;

/** The JPQL behind an {@code EntitySource}. Its queries join the thread's transaction if there is one. */
public final class EntityQuery<T> {

    record Page<T>(List<T> entities, boolean last) {}

    private final EntityManagerFactory factory;
    private final Class<T> type;
    private final List<String> conditions;
    private final Map<String, Object> parameters;
    private final List<String> fetched;
    private final boolean readOnly;
    private final EntityManager entities;
    private final SingletonSupplier<EntityKey> key;

    public EntityQuery(
            EntityManagerFactory factory,
            Class<T> type,
            List<String> conditions,
            Map<String, Object> parameters,
            List<String> fetched,
            boolean readOnly) {
        this.factory = factory;
        this.type = type;
        this.conditions = conditions;
        this.parameters = parameters;
        this.fetched = fetched;
        this.readOnly = readOnly;
        this.entities = SharedEntityManagerCreator.createSharedEntityManager(factory);
        this.key =
                SingletonSupplier.of(() -> EntityKey.of(factory.getMetamodel().entity(type)));
    }

    EntityQuery<T> where(String condition, Map<String, ?> more) {
        Map<String, Object> all = new HashMap<>(parameters);
        all.putAll(more);
        return new EntityQuery<>(
                factory,
                type,
                Stream.concat(conditions.stream(), Stream.of(condition)).toList(),
                all,
                fetched,
                readOnly);
    }

    EntityQuery<T> fetching(List<String> associations) {
        return new EntityQuery<>(
                factory,
                type,
                conditions,
                parameters,
                Stream.concat(fetched.stream(), associations.stream()).toList(),
                readOnly);
    }

    EntityQuery<T> readOnly() {
        return new EntityQuery<>(factory, type, conditions, parameters, fetched, true);
    }

    /** The database's local time if a condition asks for it, and else the empty text. */
    String clockNow() {
        return conditions.stream().anyMatch(JpqlClock::occursIn)
                ? entities
                        .createQuery("select local datetime from " + name() + " e", LocalDateTime.class)
                        .setMaxResults(1)
                        .getResultList()
                        .stream()
                        .map(LocalDateTime::toString)
                        .findFirst()
                        .orElse("")
                : "";
    }

    /** @param clock what {@link #clockNow} gave */
    EntityQuery<T> stoppedAt(String clock) {
        if (clock.isEmpty()) {
            return this;
        }
        List<String> stopped = conditions.stream()
                .map(condition -> JpqlClock.stoppedAt(LocalDateTime.parse(clock), condition))
                .toList();
        return new EntityQuery<>(factory, type, stopped, parameters, fetched, readOnly);
    }

    Terms terms() {
        return Terms.NONE
                .with("the source's table or query", name())
                .with("the source's filter", conditions)
                .withParameters(String.join(" ", conditions), identified())
                .withFixed("the source's key", key.obtain().paths());
    }

    /** An entity stands for its id, since its text may differ from one load to the next. */
    private Map<String, Object> identified() {
        Map<String, Object> values = new HashMap<>(parameters);
        values.replaceAll((name, value) -> factory.getMetamodel().getEntities().stream()
                        .anyMatch(entity -> entity.getJavaType().isInstance(value))
                ? factory.getPersistenceUnitUtil().getIdentifier(value)
                : value);
        return values;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    EntityManagerFactory factory() {
        return factory;
    }

    String name() {
        return factory.getMetamodel().entity(type).getName();
    }

    Map<String, Object> idOf(T entity) {
        return key.obtain().partsOf(factory.getPersistenceUnitUtil().getIdentifier(entity));
    }

    /** Whether the output is an entity of this type that is not the item. */
    boolean isAnother(Object item, Object output) {
        PersistenceUnitUtil unit = factory.getPersistenceUnitUtil();
        return type.isInstance(output) && !Objects.equals(unit.getIdentifier(item), unit.getIdentifier(output));
    }

    /** Only then is a new id above all others. Each node takes a block of a sequence's values for later. */
    boolean hasIdentityColumn() {
        return factory.getMetamodel().entity(type).getSingularAttributes().stream()
                .filter(SingularAttribute::isId)
                .map(id -> id.getJavaMember() instanceof AnnotatedElement member
                        ? member.getAnnotation(GeneratedValue.class)
                        : null)
                .anyMatch(generated -> generated != null && generated.strategy() == GenerationType.IDENTITY);
    }

    /** JPA does not tell an entity's table, so this goes by the usual ways to name it. */
    boolean mayBeStoredIn(String table) {
        Table named = AnnotationUtils.findAnnotation(type, Table.class);
        return ColumnNames.key(named == null || named.name().isEmpty() ? name() : named.name())
                .equals(ColumnNames.key(table));
    }

    long count(Range range) {
        // An id that cannot serve is reported in planning.
        key.obtain();
        return select("count(e)", "", Long.class, range, "").getSingleResult();
    }

    /** Rows are numbered from 1. */
    Optional<String> positionOfRow(Range range, long number) {
        return ordered(key.obtain().paths(), "", Object[].class, range)
                .setFirstResult((int) Math.min(Integer.MAX_VALUE, Math.max(0, number - 1)))
                .setMaxResults(1)
                .getResultList()
                .stream()
                .findFirst()
                .map(key.obtain()::positionOf);
    }

    Optional<String> lastPosition() {
        String descending = " order by " + key.obtain().paths().replace(",", " desc,") + " desc";
        return select(key.obtain().paths(), "", Object[].class, Range.ALL, descending)
                .setMaxResults(1)
                .getResultList()
                .stream()
                .findFirst()
                .map(key.obtain()::positionOf);
    }

    Map<String, Class<?>> idParts() {
        return key.obtain().parts();
    }

    Page<T> page(Range range, int rows) {
        if (fetched.isEmpty()) {
            List<T> found = ordered("e", "", type, range).setMaxResults(rows).getResultList();
            return new Page<>(found, found.size() < rows);
        }
        // A limit cannot go with a joined collection, so the page's end is found first.
        Optional<String> end = positionOfRow(range, rows);
        Range page = new Range(range.after(), end.orElse(range.through()));
        List<T> found = List.of();
        // One query for each association, as two collections in one would multiply.
        for (String association : fetched) {
            found = ordered("e", " left join fetch e." + association, type, page)
                    .getResultList();
        }
        Set<T> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        List<T> distinct = found.stream().filter(seen::add).toList();
        // What was there a moment ago may have gone since.
        return distinct.isEmpty() && end.isPresent() ? page(range, rows) : new Page<>(distinct, end.isEmpty());
    }

    private <R> TypedQuery<R> ordered(String list, String joins, Class<R> result, Range range) {
        return select(list, joins, result, range, " order by " + key.obtain().paths());
    }

    private <R> TypedQuery<R> select(String list, String joins, Class<R> result, Range range, String order) {
        Map<String, Object> values = new HashMap<>(parameters);
        StringJoiner where = new StringJoiner(") and (", " where (", ")").setEmptyValue("");
        conditions.forEach(where::add);
        if (range.after() != null) {
            where.add(key.obtain().compare(range.after(), true, values));
        }
        if (range.through() != null) {
            where.add(key.obtain().compare(range.through(), false, values));
        }
        TypedQuery<R> query =
                entities.createQuery("select " + list + " from " + name() + " e" + joins + where + order, result);
        values.forEach(query::setParameter);
        return readOnly ? query.setHint("org.hibernate.readOnly", true) : query;
    }
}
