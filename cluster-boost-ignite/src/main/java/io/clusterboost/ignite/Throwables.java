package io.clusterboost.ignite;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Optional;
import org.springframework.core.ConfigurableObjectInputStream;

/**
 * Sends exceptions by Java serialization, which is what their authors have planned for. A field that is not
 * serializable goes through the codec instead.
 */
final class Throwables {

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Encoded(byte[] value) implements Serializable {}

    private Throwables() {}

    /** Empty if the exception cannot be sent. */
    static byte[] encode(Throwable failure, Codec codec) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes) {
            {
                enableReplaceObject(true);
            }

            @Override
            protected Object replaceObject(Object part) {
                return part instanceof Serializable ? part : new Encoded(codec.encode(part));
            }
        }) {
            out.writeObject(failure);
        } catch (IOException | RuntimeException unsendable) {
            return new byte[0];
        }
        return bytes.toByteArray();
    }

    /** Empty if the exception was not sent, or this node lacks one of its classes. */
    static Optional<Throwable> decode(byte[] bytes, Codec codec) {
        try (ObjectInputStream in =
                new ConfigurableObjectInputStream(new ByteArrayInputStream(bytes), codec.classLoader()) {
                    {
                        enableResolveObject(true);
                    }

                    @Override
                    protected Object resolveObject(Object part) {
                        return part instanceof Encoded encoded ? codec.decode(encoded.value()) : part;
                    }
                }) {
            return Optional.of((Throwable) in.readObject());
        } catch (IOException | ClassNotFoundException | RuntimeException | LinkageError unreadable) {
            return Optional.empty();
        }
    }
}
