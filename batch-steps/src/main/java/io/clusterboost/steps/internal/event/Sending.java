package io.clusterboost.steps.internal.event;

import io.clusterboost.mapping.Terms;
import io.clusterboost.steps.Sender;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.aop.framework.AopProxyUtils;
import org.springframework.core.ResolvableType;
import org.springframework.util.ReflectionUtils;

/**
 * What a step sends with.
 *
 * @param orderKey null if events leave in no order
 */
public record Sending(
        Sender<Object> sender, EventFormat format, @Nullable Function<Object, ? extends @Nullable Object> orderKey) {

    /** The stage's name in reports and in the items' keys. */
    public static final String STAGE = "send";

    @SuppressWarnings("unchecked") // The builder has matched the sender to the step's items.
    public static Sending by(Sender<?> sender) {
        return new Sending((Sender<Object>) sender, new EventFormat(itemTypeOf(sender)), null);
    }

    @SuppressWarnings("unchecked") // Likewise.
    public Sending inOrderOf(Function<?, ? extends @Nullable Object> key) {
        return new Sending(sender, format, (Function<Object, ? extends @Nullable Object>) key);
    }

    /** Events are numbered in another way when they have an order. */
    public Terms terms() {
        return Terms.NONE.withFixed("whether the step sends, and in order", orderKey != null);
    }

    /** The program's own code names the class, so nothing that is stored has to. */
    private static ResolvableType itemTypeOf(Sender<?> sender) {
        Class<?> type = AopProxyUtils.ultimateTargetClass(sender);
        Method description = ReflectionUtils.findMethod(type, "writeReplace");
        if (type.isSynthetic() && description != null) {
            ReflectionUtils.makeAccessible(description);
            if (ReflectionUtils.invokeMethod(description, sender) instanceof SerializedLambda lambda) {
                return ResolvableType.forClass(
                        MethodType.fromMethodDescriptorString(lambda.getInstantiatedMethodType(), type.getClassLoader())
                                .parameterType(0));
            }
        }
        return ResolvableType.forClass(Sender.class, type).getGeneric(0);
    }
}
