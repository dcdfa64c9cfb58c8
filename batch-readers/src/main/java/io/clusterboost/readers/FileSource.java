package io.clusterboost.readers;

import io.clusterboost.jdbc.internal.columns.KeyColumn;
import io.clusterboost.mapping.BadDataException;
import io.clusterboost.mapping.Column;
import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.internal.blocks.FileInput;
import io.clusterboost.readers.internal.file.FileCursor;
import io.clusterboost.readers.internal.file.FileOptions;
import io.clusterboost.readers.internal.file.PlannedFile;
import io.clusterboost.readers.internal.file.PlannedFiles;
import io.clusterboost.readers.internal.groups.FileGroups;
import io.clusterboost.readers.internal.jdbc.ItemType;
import io.clusterboost.readers.internal.jdbc.SourceTerms;
import io.clusterboost.readers.internal.keys.Distinction;
import io.clusterboost.readers.internal.keys.FileKeys;
import io.clusterboost.readers.internal.keys.Fingerprints;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.keys.StagingTraits;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.Sizes;
import io.clusterboost.readers.internal.page.StrictCursor;
import io.clusterboost.readers.internal.stock.SourceReader;
import io.clusterboost.readers.internal.values.Convention;
import io.clusterboost.readers.internal.values.Spelling;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.util.Assert;

/**
 * The rows of one or more files, with the settings that all formats share. Immutable and thread-safe: each setting gives
 * a new source.
 *
 * <p>The spelling of numbers and dates is found once for each file. A value with two readings that nothing settles is an
 * error, which names the setting to use. A file must not change during a run.
 *
 * @param <S> the source's own class, which each setting gives
 */
public abstract sealed class FileSource<T, S extends FileSource<T, S>> implements Source<T>
        permits CsvSource, JsonLinesSource, FixedWidthSource {

    /** All that describes a source. */
    record Parts<T>(FileInput input, FileOptions options, ItemType<T> itemType, Supplier<DataSource> dataSource) {

        Parts<T> with(Consumer<FileOptions> change) {
            FileOptions changed = options.copy();
            change.accept(changed);
            return new Parts<>(input, changed, itemType, dataSource);
        }

        Parts<T> with(ItemType<T> other) {
            return new Parts<>(input, options, other, dataSource);
        }

        @SuppressWarnings("unchecked") // The items' shape is that of the row, which the frame then goes around.
        <H, R> Parts<Framed<H, T, R>> framed(Frame<H, R> frame) {
            Assert.state(options.frame == null, "The source has a frame already");
            return (Parts<Framed<H, T, R>>) (Parts<?>) with(changed -> {
                changed.validation = item -> options.validation.accept(((Framed<?, ?, ?>) item).row());
                changed.frame = frame.spec;
            });
        }
    }

    final Parts<T> parts;
    private final FileOptions options;
    private volatile @Nullable PlannedFiles known;

    FileSource(Parts<T> parts) {
        this.parts = parts;
        this.options = parts.options();
    }

    abstract S of(Parts<T> changed);

    /** The charset of a file with no byte order mark; UTF-8 by default. */
    public S charset(Charset charset) {
        return with(changed -> changed.charset = charset);
    }

    /** Leaves these columns of the file unread, and lets optional ones of these names stay empty. */
    public S ignore(String... names) {
        return with(changed -> changed.ignored = Stream.concat(changed.ignored.stream(), Stream.of(names))
                .distinct()
                .toList());
    }

    /**
     * The texts that stand for null, by default only the empty one. In a text column, a field in quotes is text unless
     * the marker is given with its quotes.
     */
    public S nullMarkers(String... markers) {
        return with(changed -> changed.nullMarkers = List.of(markers));
    }

    /** A point or a comma. The other one then groups digits. */
    public S decimalMark(char mark) {
        if (mark != '.' && mark != ',') {
            throw new IllegalArgumentException("The decimal mark must be '.' or ',', not '" + mark + "'.");
        }
        return convention(Spelling.NUMBER, mark == '.' ? Convention.DECIMAL_POINT : Convention.DECIMAL_COMMA);
    }

    /** Reads {@code 04/03/2024} as the fourth of March. */
    public S dayFirst() {
        return convention(Spelling.DATE, Convention.DAY_FIRST);
    }

    /** Reads {@code 04/03/2024} as the third of April. */
    public S monthFirst() {
        return convention(Spelling.DATE, Convention.MONTH_FIRST);
    }

    /** A {@link DateTimeFormatter} pattern for all dates, with English names. */
    public S dateFormat(String pattern) {
        return dateFormat(FileOptions.EVERY_COLUMN, pattern);
    }

    public S dateFormat(String column, String pattern) {
        return dateFormat(
                column,
                new DateTimeFormatterBuilder()
                        .parseCaseInsensitive()
                        .appendPattern(pattern)
                        // The default style would turn 31 February into the 28th, and the strict one asks for an era.
                        .parseDefaulting(ChronoField.ERA, 1)
                        .toFormatter(Locale.ENGLISH)
                        .withResolverStyle(ResolverStyle.STRICT));
    }

    public S dateFormat(String column, DateTimeFormatter format) {
        return with(changed -> changed.dateFormats.put(column, format));
    }

    /** The zone of local times, for a column that has offsets on only one side, in the file or in the item. */
    public S zone(ZoneId zone) {
        return with(changed -> changed.zone = zone);
    }

    /** The longest row, and so the longest field; 8 MB by default. A file with a longer one is refused. */
    public S maxRowBytes(int bytes) {
        return with(changed -> changed.maxRowBytes = Math.min(1 << 30, Sizes.positive("row limit", bytes)));
    }

    /** Makes a row bad if this column's value fails one of the checks. */
    public S check(String column, Check... checks) {
        return with(changed -> List.of(checks).forEach(check -> changed.checks.add(Map.entry(column, check))));
    }

    /** Makes a row bad if this throws {@link BadDataException} for its item, as {@link BeanValidation} does. */
    @SuppressWarnings("unchecked") // It is given only this source's items.
    public S validate(Consumer<? super T> validation) {
        return with(changed -> changed.validation = changed.validation.andThen((Consumer<Object>) validation));
    }

    /**
     * Has a parallel step copy the files into its target's database before it reads them, and remove them afterwards.
     * Only the node that begins the step then needs them, and all nodes share the work, also on a gzip file.
     */
    public S staged() {
        return with(changed -> changed.staged = true);
    }

    /** Names the source in a stock step's context. */
    public S named(String name) {
        return with(changed -> changed.name = name);
    }

    /** Gives map rows the names and types of a table's columns, as a parallel step with no processor does itself. */
    public S columnsOf(String table) {
        return of(parts.with(parts.itemType().columnsOf(parts.dataSource(), table)));
    }

    /**
     * Reads files that have a header record, a trailer or both, and gives each row together with them. A file whose
     * trailer is missing or wrong is refused before any row is read.
     */
    public abstract <H, R> FileSource<Framed<H, T, R>, ?> framed(Frame<H, R> frame);

    /**
     * Makes one item of the rows that share these columns, in the file's order. They must stand together, which is
     * checked before any is read. Nothing divides a group, and a bad row makes its whole group bad.
     */
    public Source<List<T>> groupBy(String... columns) {
        Assert.notEmpty(columns, "Name the columns to group by");
        return new FileGroups<>(this, this::files, fetches(), List.of(columns));
    }

    @Override
    public S shapedFor(List<Column> target) {
        return of(parts.with(parts.itemType().shapedFor(target)));
    }

    /**
     * Parses a page ahead of the step on a thread of its own, unless there are checks, which may count on the step's.
     */
    @Override
    public ItemStreamReader<T> reader() {
        Assert.state(!options.staged, StagingTraits.NEEDS_PARALLEL_STEP);
        boolean ahead = options.checks.isEmpty() && options.validation.equals(FileOptions.NO_VALIDATION);
        return new SourceReader<>(this, describe(), ahead ? 1 : 0, 0, options.observations);
    }

    @Override
    public String describe() {
        return options.name != null ? options.name : parts.input().name();
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        PlannedFiles files = PlannedFiles.plan(
                parts.input(), options, parts.itemType().shape().get());
        known = files;
        return files.divide(partitions, fewestRows);
    }

    @Override
    public Optional<String> obstacle(String settings) {
        try {
            files(settings).all().forEach(PlannedFile::requireUnchanged);
            return Optional.empty();
        } catch (BadDataException | UncheckedIOException unusable) {
            return Optional.ofNullable(unusable.getMessage());
        }
    }

    @Override
    public Terms terms(String settings) {
        return SourceTerms.ofFiles(files(settings), options);
    }

    @Override
    public Cursor<T> open(String settings, Range range) {
        return new StrictCursor<>(openKeepingBadRows(settings, range));
    }

    @Override
    public Cursor<T> openKeepingBadRows(String settings, Range range) {
        return new FileCursor<>(files(settings), range, fetches());
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return files(settings).split(range, keepAtLeast, keepAtMost);
    }

    @Override
    public SourceTraits<T> traits() {
        return new SourceTraits<>() {
            @Override
            public Source<T> source() {
                return FileSource.this;
            }

            /** One file that cannot seek is never divided, so its keys are not worth reading. */
            @Override
            public Distinction distinctIn(String settings, List<KeyColumn> key, boolean renamed) {
                PlannedFiles files = files(settings);
                return files.all().size() == 1 && !files.all().get(0).plan().seekable()
                        ? Distinction.UNDIVIDED
                        : new FileKeys(files, describe(), key, Fingerprints.MOST).distinction();
            }

            @Override
            public Optional<StagingTraits<T>> staging() {
                return options.staged
                        ? Optional.of(new StagingTraits<>(
                                parts.input().files(), copies -> with(changed -> changed.copies = copies)))
                        : Optional.empty();
            }

            @Override
            public boolean hasShownEveryKey() {
                return FileOptions.NO_VALIDATION.equals(options.validation);
            }
        };
    }

    private PlannedFiles files(String settings) {
        PlannedFiles files = known;
        if (files == null || !files.settings().equals(settings)) {
            files = PlannedFiles.planned(
                    settings, parts.input(), options, parts.itemType().shape().get());
            known = files;
        }
        return files;
    }

    private S convention(Spelling spelling, Convention convention) {
        return with(changed -> changed.conventions.put(spelling, convention));
    }

    final S with(Consumer<FileOptions> change) {
        return of(parts.with(change));
    }

    private Fetches fetches() {
        return new Fetches(options.observations, options.format.name(), describe());
    }
}
