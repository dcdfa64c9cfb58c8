package io.clusterboost.ignite.internal.serialization;

import java.time.ZonedDateTime;
import java.util.LinkedHashMap;
import java.util.Locale;
import org.apache.fory.Fory;
import org.apache.fory.ThreadSafeFory;
import org.apache.fory.config.ForyBuilder;
import org.apache.fory.logging.LogLevel;
import org.apache.fory.logging.LoggerFactory;
import org.apache.fory.pool.ThreadPoolFory;
import org.apache.fory.resolver.SharedRegistry;

/** Sets up Apache Fory, the library behind {@link Codec}. */
final class ForySetup {

    /** About as deep as a thread's stack lets a value be written. */
    private static final int MAX_DEPTH = 5000;

    private static final int POOL_SIZE = 4 * Runtime.getRuntime().availableProcessors();

    private ForySetup() {}

    static ThreadSafeFory strict(ClassLoader classLoader, UnnamedCode code) {
        return new ThreadPoolFory(
                builder -> build(
                        builder.withDeserializeUnknownClass(false).withSerializerFactory(code::serializerFor),
                        classLoader),
                POOL_SIZE);
    }

    /** Reads what another release wrote: it puts stand-ins for unknown classes, and fills in missing components. */
    static ThreadSafeFory lenient(ClassLoader classLoader) {
        SharedRegistry registry = GrownRecord.registry();
        return new ThreadPoolFory(
                builder -> build(builder.withDeserializeUnknownClass(true).withSharedRegistry(registry), classLoader),
                POOL_SIZE);
    }

    private static Fory build(ForyBuilder builder, ClassLoader classLoader) {
        LoggerFactory.useSlf4jLogging(true);
        LoggerFactory.setLogLevel(LogLevel.ERROR_LEVEL);
        Fory fory = builder.withXlang(false)
                .withClassLoader(classLoader)
                // Only nodes of the cluster can send bytes, and they can run code here anyway.
                .requireClassRegistration(false)
                .withCompatible(true)
                .serializeEnumByName(true)
                .withRefTracking(true)
                // These limits hold only for reading, so a large value could be stored and never read again.
                .withMaxDepth(MAX_DEPTH)
                .withMaxGraphMemoryBytes(Long.MAX_VALUE)
                .withMaxUnbackedContainerItems(Integer.MAX_VALUE)
                .withMaxTypeFields(Integer.MAX_VALUE)
                .withMaxTypeMetaBytes(Integer.MAX_VALUE)
                // Compiling a serializer would hold up the first call with each type for longer than a failover takes.
                .withCodegen(false)
                .withSerializerFactory(MapViews::serializerFor)
                .build();
        WireNames.registerWith(fory);
        fory.registerSerializer(NullFriendlyLists.TYPE, NullFriendlyLists::new);
        fory.getTypeResolver()
                .registerInternalSerializer(LinkedHashMap.class, new InsertionOrderedMaps(fory.getTypeResolver()));
        // Fory's own drop the offset, which moves a time in the repeated hour of autumn, and a locale's script.
        fory.registerSerializer(
                ZonedDateTime.class,
                resolver -> new TextSerializer<>(
                        resolver, ZonedDateTime.class, ZonedDateTime::toString, ZonedDateTime::parse));
        fory.registerSerializer(
                Locale.class,
                resolver -> new TextSerializer<>(resolver, Locale.class, ForySetup::format, ForySetup::parseLocale));
        return fory;
    }

    /** A locale such as {@code new Locale("en_US")} has no language tag. */
    private static String format(Locale locale) {
        String tag = locale.toLanguageTag();
        return Locale.forLanguageTag(tag).equals(locale)
                ? tag
                : String.join("\n", locale.getLanguage(), locale.getCountry(), locale.getVariant());
    }

    @SuppressWarnings("deprecation") // Java 17 has only the constructor.
    private static Locale parseLocale(String text) {
        String[] parts = text.split("\n", 3);
        return parts.length == 1 ? Locale.forLanguageTag(text) : new Locale(parts[0], parts[1], parts[2]);
    }
}
