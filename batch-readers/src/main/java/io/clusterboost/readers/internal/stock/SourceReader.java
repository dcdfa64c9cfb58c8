package io.clusterboost.readers.internal.stock;

import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.Page;
import io.clusterboost.readers.PageLog;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.page.Sizes;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.apache.commons.logging.Log;
import org.apache.commons.logging.LogFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.batch.infrastructure.item.ExecutionContext;
import org.springframework.batch.infrastructure.item.ItemStreamException;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.batch.infrastructure.item.ReaderNotOpenException;
import org.springframework.util.ReflectionUtils;

/** Any source as a stock step's reader. What it saves is the position of the last item handed out, not fetched. */
public final class SourceReader<T> implements ItemStreamReader<T> {

    private static final Log log = LogFactory.getLog(SourceReader.class);

    private static final int PAGE_ROWS = 10_000;
    private static final long PAGE_BYTES = 8 << 20;

    private final Source<T> source;
    private final String name;
    private final String key;
    /** Of its own. With none it fetches on the step's thread, and with one it reads ahead of the step. */
    private final int threads;

    private final int pageSize;
    private final ObservationRegistry observations;
    private @Nullable Reading reading;

    public SourceReader(Source<T> source, String name, int threads, int pageSize, ObservationRegistry observations) {
        this.observations = observations;
        this.source = source;
        this.name = name;
        this.key = "clusterboost.reader." + name;
        this.threads = threads;
        this.pageSize = pageSize > 0 ? pageSize : PAGE_ROWS;
    }

    @Override
    public synchronized void open(ExecutionContext context) {
        if (reading != null) {
            throw new ItemStreamException("The reader of " + source.describe()
                    + " is open already. Steps that run at once need a reader each: make it step-scoped.");
        }
        String saved = (String) context.get(key);
        ReaderTerms terms = new ReaderTerms(context, name, source.describe());
        Bookmark bookmark;
        if (saved == null || !terms.mayHaveCommitted()) {
            Plan plan = plan();
            bookmark = new Bookmark(plan.settings(), plan.ranges());
            terms.begin(source.terms(plan.settings()));
        } else {
            bookmark = Bookmark.decode(saved, source.describe(), this::plan);
            source.obstacle(bookmark.settings()).ifPresent(why -> {
                throw new ItemStreamException(why);
            });
            terms.resume(source.terms(bookmark.settings()));
        }
        reading = new Reading(bookmark, terms, saved);
    }

    private Plan plan() {
        return source.plan(Math.max(1, threads), Math.min(pageSize, Sizes.FEWEST_ROWS));
    }

    @Override
    public synchronized @Nullable T read() {
        if (reading == null) {
            throw new ReaderNotOpenException("The reader of " + source.describe() + " is not open. If it is a scoped"
                    + " bean, declare its type as ItemStreamReader, so that the step opens it.");
        }
        return reading.read();
    }

    @Override
    public synchronized void update(ExecutionContext context) {
        if (reading != null) {
            reading.save(context);
        }
    }

    @Override
    public synchronized void close() {
        Reading open = reading;
        reading = null;
        if (open != null) {
            open.close();
        }
    }

    /** The state between opening and closing. */
    private final class Reading {

        private final Bookmark bookmark;
        private final ReaderTerms terms;
        private final PageLog pages = new PageLog();
        private @Nullable String saved;
        private boolean pagesChanged;
        private boolean traced;

        private @Nullable ReadAhead<T> ahead;
        private @Nullable Cursor<T> cursor;
        private @Nullable Page<T> batch;
        private int range;
        private int given;

        Reading(Bookmark bookmark, ReaderTerms terms, @Nullable String saved) {
            this.terms = terms;
            this.bookmark = bookmark;
            this.saved = saved;
        }

        @Nullable
        T read() {
            while (batch == null || given == batch.items().size()) {
                terms.refuseOrphans();
                note();
                batch = null;
                if (bookmark.unread().isEmpty()) {
                    return null;
                }
                batch = fetch();
                given = 0;
                pages.addAll(batch.pages());
                pagesChanged = true;
                traced = log.isTraceEnabled();
            }
            if (traced) {
                log.trace("Read " + batch.placeOf(given));
            }
            T item = batch.items().get(given++);
            if (item == null) {
                throw Objects.requireNonNull(batch.badRows().get(given - 1)).toException();
            }
            return item;
        }

        /** After a failure it starts again from the bookmark, so that a step that reads on loses nothing. */
        private Page<T> fetch() {
            boolean fetched = false;
            try {
                Page<T> next = threads > 1 || ahead != null ? fromReadAhead() : fromCursor();
                fetched = true;
                return next;
            } finally {
                if (!fetched) {
                    close();
                }
            }
        }

        private Page<T> fromCursor() {
            if (cursor == null) {
                bookmark.requireResumable(source.describe());
                range = bookmark.unread().firstKey();
                cursor = openRange(Objects.requireNonNull(bookmark.unread().get(range)));
            }
            Page<T> next = page(cursor);
            if (next.last()) {
                close();
            } else if (threads == 1) {
                // Only now, as the connection must be borrowed on the step's thread, by which a data source may route.
                Cursor<T> begun = cursor;
                cursor = null;
                ahead = readAhead(
                        Map.of(range, Objects.requireNonNull(bookmark.unread().get(range))), unread -> begun);
            }
            return next;
        }

        private Page<T> fromReadAhead() {
            if (ahead == null) {
                bookmark.requireResumable(source.describe());
                ahead = readAhead(new TreeMap<>(bookmark.unread()), this::openRange);
            }
            ReadAhead.Delivery<T> delivery = ahead.take();
            if (delivery.failure() != null) {
                ReflectionUtils.rethrowRuntimeException(delivery.failure());
            }
            range = delivery.range();
            Page<T> next = Objects.requireNonNull(delivery.batch());
            if (threads == 1 && next.last()) {
                close();
            }
            return next;
        }

        private ReadAhead<T> readAhead(Map<Integer, Range> ranges, Function<Range, Cursor<T>> open) {
            // So that the pages, though fetched on other threads, are in the step's trace.
            Observation step = observations.getCurrentObservation();
            return new ReadAhead<>(ranges, threads, open, from -> Observation.tryScoped(step, () -> page(from)));
        }

        private Cursor<T> openRange(Range unread) {
            return source.openKeepingBadRows(bookmark.settings(), unread);
        }

        private Page<T> page(Cursor<T> from) {
            return from.next(pageSize, PAGE_BYTES);
        }

        private void note() {
            if (batch != null) {
                bookmark.advance(range, batch, given);
            }
        }

        void save(ExecutionContext context) {
            if (context.containsKey(key) && !Objects.equals(context.get(key), saved)) {
                throw new ItemStreamException("Two readers of " + source.describe() + " would overwrite each other's"
                        + " position in this step. Tell their sources apart with named(...).");
            }
            note();
            saved = bookmark.encode();
            context.putString(key, saved);
            terms.save(context, bookmark);
            if (pagesChanged) {
                context.put(PageLog.CONTEXT_KEY, pages.summary());
                pagesChanged = false;
            }
        }

        void close() {
            if (ahead != null) {
                ahead.close();
                ahead = null;
            }
            Cursor<T> open = cursor;
            cursor = null;
            if (open != null) {
                open.close();
            }
        }
    }
}
