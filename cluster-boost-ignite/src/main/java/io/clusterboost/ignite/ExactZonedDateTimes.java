package io.clusterboost.ignite;

import java.time.ZonedDateTime;
import org.apache.fory.context.ReadContext;
import org.apache.fory.context.WriteContext;
import org.apache.fory.resolver.TypeResolver;
import org.apache.fory.serializer.Serializer;

/** Fory's own serializer drops the offset, which moves a time in the repeated hour of autumn by an hour. */
final class ExactZonedDateTimes extends Serializer<ZonedDateTime> {

    ExactZonedDateTimes(TypeResolver resolver) {
        super(resolver.getConfig(), ZonedDateTime.class, false, true);
    }

    @Override
    public void write(WriteContext context, ZonedDateTime time) {
        context.writeString(time.toString());
    }

    @Override
    public ZonedDateTime read(ReadContext context) {
        return ZonedDateTime.parse(context.readString());
    }
}
