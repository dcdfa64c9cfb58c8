package io.clusterboost.ignite.internal.members;

import io.clusterboost.ignite.internal.trust.SignedKeys;
import io.clusterboost.jdbc.internal.nodes.NodeRegistry.Identity;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import javax.net.ssl.SSLContext;

/** Stands in where there is no database: nobody registers, and nobody is declared dead. */
public final class EmptyDirectory implements NodeDirectory {

    private final Identity identity = new Identity(UUID.randomUUID().toString(), System.currentTimeMillis());
    private final SignedKeys keys;

    public EmptyDirectory(SignedKeys keys) {
        this.keys = keys;
    }

    @Override
    public Identity identity() {
        return identity;
    }

    @Override
    public void announce(InetSocketAddress address) {}

    @Override
    public List<Peer> peers() {
        return List.of();
    }

    @Override
    public boolean isDead(String id) {
        return false;
    }

    @Override
    public void onChange(Runnable listener) {}

    @Override
    public Optional<String> jdbcUrl() {
        return Optional.empty();
    }

    @Override
    public Optional<SSLContext> tls() {
        return keys.secret().isSet() ? Optional.of(keys.tls()) : Optional.empty();
    }
}
