package io.clusterboost.readers.internal.groups;

import io.clusterboost.mapping.Terms;
import io.clusterboost.readers.Cursor;
import io.clusterboost.readers.FileSource;
import io.clusterboost.readers.Plan;
import io.clusterboost.readers.Range;
import io.clusterboost.readers.Source;
import io.clusterboost.readers.internal.file.PlannedFiles;
import io.clusterboost.readers.internal.jdbc.SourceTerms;
import io.clusterboost.readers.internal.keys.SourceTraits;
import io.clusterboost.readers.internal.keys.StagingTraits;
import io.clusterboost.readers.internal.page.Fetches;
import io.clusterboost.readers.internal.page.StrictCursor;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.batch.infrastructure.item.ItemStreamReader;
import org.springframework.util.Assert;

/** The groups of a sorted file. Every position is moved to the last line of a group. */
public record FileGroups<T>(
        Source<T> rows, Function<String, PlannedFiles> planned, Fetches fetches, List<String> columns)
        implements Source<List<T>> {

    @Override
    public String describe() {
        return rows.describe();
    }

    @Override
    public Plan plan(int partitions, long fewestRows) {
        Plan plan = rows.plan(partitions, fewestRows);
        PlannedFiles files = planned.apply(plan.settings());
        new GroupCheck(files, columns).requireTogether();
        List<String> cuts = plan.ranges().stream()
                .flatMap(range -> Stream.ofNullable(range.through()))
                .flatMap(cut -> endOfGroup(files, new Range(cut, null)).stream())
                .distinct()
                .toList();
        return new Plan(plan.settings(), Range.between(cuts, null), plan.size());
    }

    @Override
    public Optional<String> obstacle(String settings) {
        return rows.obstacle(settings);
    }

    @Override
    public Terms terms(String settings) {
        return SourceTerms.grouped(rows.terms(settings), columns);
    }

    @Override
    public Cursor<List<T>> open(String settings, Range range) {
        return new StrictCursor<>(openKeepingBadRows(settings, range));
    }

    @Override
    public Cursor<List<T>> openKeepingBadRows(String settings, Range range) {
        return new FileGroupCursor<>(new GroupWalk(planned.apply(settings), range, columns), fetches);
    }

    @Override
    public Optional<String> split(String settings, Range range, long keepAtLeast, long keepAtMost) {
        return rows.split(settings, range, keepAtLeast, keepAtMost)
                .flatMap(cut -> endOfGroup(planned.apply(settings), new Range(cut, range.through())));
    }

    @Override
    public ItemStreamReader<List<T>> reader() {
        Assert.state(rows.traits().staging().isEmpty(), StagingTraits.NEEDS_PARALLEL_STEP);
        return Source.super.reader();
    }

    @Override
    public SourceTraits<List<T>> traits() {
        return new SourceTraits<>() {
            @Override
            public Source<List<T>> source() {
                return FileGroups.this;
            }

            @Override
            public Optional<StagingTraits<List<T>>> staging() {
                return rows.traits()
                        .staging()
                        .map(staging -> new StagingTraits<>(
                                staging.originals(),
                                copies -> ((FileSource<T, ?>) staging.reading().apply(copies))
                                        .groupBy(columns.toArray(String[]::new))));
            }
        };
    }

    /** The last line of the range's first group, if another group follows. */
    private Optional<String> endOfGroup(PlannedFiles files, Range range) {
        try (GroupWalk walk = new GroupWalk(files, range, columns)) {
            for (long last = 0; walk.advance(); last = walk.lines().position()) {
                if (walk.opensGroup() && last > 0) {
                    return Optional.of(Long.toString(last));
                }
            }
        }
        return Optional.empty();
    }
}
