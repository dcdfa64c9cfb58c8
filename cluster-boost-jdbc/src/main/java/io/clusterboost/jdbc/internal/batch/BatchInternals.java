package io.clusterboost.jdbc.internal.batch;

import io.clusterboost.jdbc.SetupException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;
import org.springframework.util.ClassUtils;
import org.springframework.util.ReflectionUtils;

/**
 * All that the modules assume of Spring Batch beyond its public contract: the private fields that they read, and that its
 * repository and operator have no method which their guards do not know. It goes by names, since this module does not
 * depend on Spring Batch. To allow a new release, see that the guards deal with each new method, and list it here.
 */
public final class BatchInternals {

    private static final String CORE = "org.springframework.batch.core.";
    private static final String ITEM = "org.springframework.batch.infrastructure.item.";
    private static final String QUERY_PROVIDER = ITEM + "database.support.AbstractSqlPagingQueryProvider";

    /** A field that has no getter. */
    public enum PrivateField {
        INSTANCE_DAO(CORE + "repository.support.SimpleJobRepository", "jobInstanceDao", "JobInstanceDao"),
        TABLE_PREFIX(CORE + "repository.dao.jdbc.JdbcJobInstanceDao", "tablePrefix", "String"),
        JDBC_CLIENT(CORE + "repository.dao.jdbc.JdbcJobInstanceDao", "jdbcClient", "JdbcClient"),
        JDBC_TEMPLATE(
                "org.springframework.jdbc.core.simple.DefaultJdbcClient",
                "namedParamOps",
                "NamedParameterJdbcOperations"),
        REQUIRED_KEYS(CORE + "job.parameters.DefaultJobParametersValidator", "requiredKeys", "Collection"),
        OPTIONAL_KEYS(CORE + "job.parameters.DefaultJobParametersValidator", "optionalKeys", "Collection"),
        JOB_STEP_KEY(CORE + "step.job.JobStep", "JOB_PARAMETERS_KEY", "String"),
        ENTITY_MANAGER_FACTORY(ITEM + "database.JpaItemWriter", "entityManagerFactory", "EntityManagerFactory");

        @SuppressWarnings("ImmutableEnumChecker") // A record of three strings.
        private final Expected expected;

        PrivateField(String owner, String name, String type) {
            this.expected = new Expected(owner, name, type);
        }

        /** Null also if the object is not of the class that has the field. For a static field, give that class. */
        public @Nullable Object in(@Nullable Object object) {
            Class<?> type = object instanceof Class<?> given ? given : object == null ? null : object.getClass();
            return lineOf(type).noneMatch(each -> each.getName().equals(expected.owner()))
                    ? null
                    : read(expected.findIn(Objects.requireNonNull(type)).orElseThrow(), object);
        }
    }

    private record Expected(String owner, String name, String type) {

        Optional<Field> findIn(Class<?> found) {
            return lineOf(found)
                    .dropWhile(each -> !each.getName().equals(owner))
                    .flatMap(each -> Arrays.stream(each.getDeclaredFields()))
                    .filter(field -> field.getName().equals(name)
                            && field.getType().getSimpleName().equals(type))
                    .findFirst();
        }

        boolean holdsWith(ClassLoader loader) {
            try {
                return findIn(Class.forName(owner, false, loader)).isPresent();
            } catch (ClassNotFoundException moved) {
                return false;
            } catch (NoClassDefFoundError lacksLibrary) {
                // Then the application cannot use the class either.
                return true;
            }
        }
    }

    /** Where stock parts keep the parts that they wrap, the files that they read, and their SQL. */
    private static final List<Expected> PARTS = List.of(
            new Expected(ITEM + "support.CompositeItemReader", "delegates", "List"),
            new Expected(ITEM + "support.CompositeItemProcessor", "delegates", "List"),
            new Expected(ITEM + "support.CompositeItemWriter", "delegates", "List"),
            new Expected(ITEM + "support.MappingItemWriter", "downstream", "ItemWriter"),
            new Expected(ITEM + "support.SingleItemPeekableItemReader", "delegate", "ItemReader"),
            new Expected(ITEM + "support.SynchronizedItemReader", "delegate", "ItemReader"),
            new Expected(ITEM + "support.SynchronizedItemStreamReader", "delegate", "ItemStreamReader"),
            new Expected(ITEM + "support.SynchronizedItemWriter", "delegate", "ItemWriter"),
            new Expected(ITEM + "support.SynchronizedItemStreamWriter", "delegate", "ItemStreamWriter"),
            new Expected(ITEM + "file.MultiResourceItemWriter", "delegate", "ResourceAwareItemWriterItemStream"),
            new Expected(ITEM + "file.MultiResourceItemReader", "delegate", "ResourceAwareItemReaderItemStream"),
            new Expected(ITEM + "file.MultiResourceItemReader", "resources", "Resource[]"),
            new Expected(ITEM + "file.ResourcesItemReader", "resources", "Resource[]"),
            new Expected(ITEM + "file.FlatFileItemReader", "resource", "Resource"),
            new Expected(ITEM + "json.JsonItemReader", "resource", "Resource"),
            new Expected(ITEM + "xml.StaxEventItemReader", "resource", "Resource"),
            new Expected(ITEM + "database.JdbcBatchItemWriter", "sql", "String"),
            new Expected(ITEM + "database.JdbcPagingItemReader", "queryProvider", "PagingQueryProvider"),
            new Expected(ITEM + "database.JdbcPagingItemReader", "parameterValues", "Map"),
            new Expected(QUERY_PROVIDER, "selectClause", "String"),
            new Expected(QUERY_PROVIDER, "fromClause", "String"),
            new Expected(QUERY_PROVIDER, "whereClause", "String"),
            new Expected(QUERY_PROVIDER, "sortKeys", "Map"));

    private static final Set<String> REPOSITORY_METHODS = words("""
            createJobInstance(String,JobParameters) createJobExecution(String,JobParameters)
            createJobExecution(JobInstance,JobParameters,ExecutionContext) createStepExecution(String,JobExecution)
            createStepExecution(String,JobExecution,ExecutionContext) update(JobExecution) update(StepExecution)
            updateExecutionContext(JobExecution) updateExecutionContext(StepExecution) deleteJobInstance(JobInstance)
            deleteJobExecution(JobExecution) deleteStepExecution(StepExecution)

            getJobNames() getJobInstances(String,int,int) findJobInstances(String) getJobInstance(long)
            findJobInstancesByJobName(String,int,int) findJobInstancesByName(String,int,int)
            isJobInstanceExists(String,JobParameters) getLastJobInstance(String) getJobInstance(String,JobParameters)
            getJobInstanceCount(String) countJobInstances(String) getJobExecution(long) getJobExecutions(JobInstance)
            findJobExecutions(JobInstance) getLastJobExecution(JobInstance) getLastJobExecution(String,JobParameters)
            findRunningJobExecutions(String) getStepExecution(long,long) getStepExecution(long)
            getLastStepExecution(JobInstance,String) getStepExecutionCount(JobInstance,String)
            countStepExecutions(JobInstance,String) countRunningStepExecutions(Collection)
            """);

    private static final Set<String> OPERATOR_METHODS = words("""
            run(Job,JobParameters) start(String,Properties) start(Job,JobParameters) restart(long) restart(JobExecution)
            startNextInstance(String) startNextInstance(Job) stop(long) stop(JobExecution) abandon(long)
            abandon(JobExecution) recover(JobExecution)

            getJobNames() getExecutions(long) getJobInstances(String,int,int) getJobInstance(String,JobParameters)
            getRunningExecutions(String) getParameters(long) getSummary(long) getStepExecutionSummaries(long)
            """);

    private BatchInternals() {}

    /** Refuses, by name, each field that is not as this version knows it. */
    public static void requireFields(ClassLoader loader) {
        refuse(Stream.concat(Arrays.stream(PrivateField.values()).map(field -> field.expected), PARTS.stream())
                .filter(expected -> !expected.holdsWith(loader))
                .map(lost -> "the field %s.%s is gone or has another type"
                        .formatted(ClassUtils.getShortName(lost.owner()), lost.name())));
    }

    /** Refuses, by name, each method of this repository interface that might write past the guards. */
    public static void requireKnownRepository(Class<?> repository) {
        refuse(unknownMethods(repository, REPOSITORY_METHODS));
    }

    /** Refuses, by name, each method of this operator interface that might act past the guards. */
    public static void requireKnownOperator(Class<?> operator) {
        refuse(unknownMethods(operator, OPERATOR_METHODS));
    }

    /** What a reader, processor or writer wraps. An application's own class counts if it follows the stock names. */
    public static Stream<Object> delegatesOf(Object part) {
        Stream<String> names = part.getClass().getName().startsWith(ITEM)
                ? Stream.of("delegate", "delegates", "downstream")
                : Stream.of("delegate", "delegates");
        return names.flatMap(name -> valuesOf(part, name));
    }

    /** The inputs of a reader that has several. */
    public static Stream<Object> resourcesOf(Object reader) {
        return valuesOf(reader, "resources");
    }

    /** The input that a reader is at. */
    public static Stream<Object> resourceOf(Object reader) {
        return valuesOf(reader, "resource");
    }

    /** A stock part's setting, under a name that start-up checks. */
    public static Stream<Object> settingOf(Object part, String name) {
        Assert.isTrue(
                PARTS.stream().anyMatch(expected -> expected.name().equals(name)),
                () -> "The field " + name + " is not among those that start-up checks");
        return valuesOf(part, name);
    }

    private static Stream<Object> valuesOf(Object part, String name) {
        // The JDK's own classes are closed, and hold nothing of ours.
        Field field = part.getClass().getModule().isNamed() ? null : ReflectionUtils.findField(part.getClass(), name);
        Object value = field == null ? null : read(field, part);
        if (value instanceof Object[] array) {
            return Arrays.stream(array);
        }
        return value instanceof Collection<?> all ? all.stream().map(Object.class::cast) : Stream.ofNullable(value);
    }

    private static @Nullable Object read(Field field, @Nullable Object owner) {
        ReflectionUtils.makeAccessible(field);
        return ReflectionUtils.getField(field, owner);
    }

    private static Stream<Class<?>> lineOf(@Nullable Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass);
    }

    private static Stream<String> unknownMethods(Class<?> type, Set<String> known) {
        return Arrays.stream(type.getMethods())
                .filter(method -> !Modifier.isStatic(method.getModifiers()))
                .map(BatchInternals::signatureOf)
                .filter(signature -> !known.contains(signature))
                .map(signature -> "the method %s.%s is unknown".formatted(type.getSimpleName(), signature));
    }

    private static String signatureOf(Method method) {
        return Arrays.stream(method.getParameterTypes())
                .map(Class::getSimpleName)
                .collect(Collectors.joining(",", method.getName() + "(", ")"));
    }

    private static void refuse(Stream<String> doubts) {
        String all = doubts.sorted().distinct().collect(Collectors.joining("; "));
        if (!all.isEmpty()) {
            throw new SetupException(
                    "Cluster Boost cannot vouch for this Spring Batch: " + all + ".",
                    "Use Spring Batch 6.1.1, which cluster-boost-bom brings, or a later Cluster Boost.");
        }
    }

    private static Set<String> words(String text) {
        return Set.of(text.strip().split("\\s+"));
    }
}
