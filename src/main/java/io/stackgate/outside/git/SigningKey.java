package io.stackgate.outside.git;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.PublicKey;
import java.security.spec.InvalidKeySpecException;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.apache.sshd.common.NamedFactory;
import org.apache.sshd.common.config.keys.AuthorizedKeyEntry;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.config.keys.PublicKeyEntry;
import org.apache.sshd.common.config.keys.PublicKeyEntryResolver;
import org.apache.sshd.common.config.keys.writer.openssh.OpenSSHKeyPairResourceWriter;
import org.apache.sshd.common.signature.BuiltinSignatures;
import org.apache.sshd.common.signature.Signature;
import org.apache.sshd.common.util.buffer.ByteArrayBuffer;
import org.apache.sshd.common.util.security.SecurityUtils;

/** The SSH key that signs the service's commits, in the format that {@code git verify-commit} checks (SSHSIG). */
public final class SigningKey {
    public static final Commit.Author COMMITTER = new Commit.Author("Stackgate", "stackgate@stackgate.invalid");

    private static final byte[] MAGIC = "SSHSIG".getBytes(US_ASCII);
    private static final String NAMESPACE = "git";
    private static final String HASH = "sha512";
    private static final String BEGIN = "-----BEGIN SSH SIGNATURE-----";
    private static final String END = "-----END SSH SIGNATURE-----";

    private final KeyPair pair;
    private final List<PublicKey> trusted;

    private final Commit.Author committer;

    private SigningKey(KeyPair pair, List<PublicKey> trusted, Commit.Author committer) {
        this.committer = committer;
        this.pair = pair;
        this.trusted = trusted;
    }

    /** A new private key, as OpenSSH stores it. */
    public static byte[] generate() {
        try {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            OpenSSHKeyPairResourceWriter.INSTANCE.writePrivateKey(
                    KeyUtils.generateKeyPair("ssh-ed25519", 256), "stackgate", null, out);
            return out.toByteArray();
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    public static SigningKey load(byte[] privateKey) throws IOException, GeneralSecurityException {
        Iterable<KeyPair> pairs = SecurityUtils.loadKeyPairIdentities(
                null, () -> "the signing key", new ByteArrayInputStream(privateKey), null);
        if (pairs == null || !pairs.iterator().hasNext()) {
            throw new InvalidKeySpecException("It holds no private key");
        }
        KeyPair pair = pairs.iterator().next();
        return new SigningKey(pair, List.of(pair.getPublic()), COMMITTER);
    }

    /** A Git host verifies a signature only if the committer's address belongs to the account that has the key. */
    public SigningKey committingAs(Commit.Author other) {
        return new SigningKey(pair, trusted, other);
    }

    Commit.Author committer() {
        return committer;
    }

    /** The same key, for which the signatures of one more count. That one is given as a line of authorized_keys. */
    public SigningKey trusting(String publicKey) throws IOException, GeneralSecurityException {
        AuthorizedKeyEntry entry = AuthorizedKeyEntry.parseAuthorizedKeyEntry(publicKey);
        if (entry == null) {
            throw new InvalidKeySpecException("It holds no public key");
        }
        PublicKey other = entry.resolvePublicKey(null, PublicKeyEntryResolver.FAILING);
        return new SigningKey(
                pair, Stream.concat(trusted.stream(), Stream.of(other)).toList(), committer);
    }

    /** The file that Git's {@code gpg.ssh.allowedSignersFile} names. The key that signs now is on its first line. */
    public String allowedSigners() {
        return trusted.stream()
                .map(PublicKeyEntry::toString)
                .distinct()
                .map(key -> committer.email() + " namespaces=\"" + NAMESPACE + "\" " + key + "\n")
                .collect(joining());
    }

    String sign(byte[] message) {
        String algorithm = algorithmFor(pair.getPublic());
        ByteArrayBuffer signature = new ByteArrayBuffer();
        signature.putString(algorithm);
        try {
            Signature signer = NamedFactory.create(BuiltinSignatures.VALUES, algorithm);
            signer.initSigner(null, pair.getPrivate());
            signer.update(null, signedData(message));
            signature.putBytes(signer.sign(null));
        } catch (Exception e) {
            throw new IllegalStateException("Signing failed", e);
        }
        ByteArrayBuffer blob = new ByteArrayBuffer();
        blob.putRawBytes(MAGIC);
        blob.putUInt(1);
        blob.putPublicKey(pair.getPublic());
        Stream.of(NAMESPACE, "", HASH).forEach(blob::putString);
        blob.putBytes(signature.getCompactData());
        return BEGIN + "\n" + Base64.getMimeEncoder(70, new byte[] {'\n'}).encodeToString(blob.getCompactData()) + "\n"
                + END;
    }

    /** Whether this key, or one that it trusts, made the signature. Anything malformed simply is not such a signature. */
    boolean verifies(byte[] message, String armored) {
        try {
            ByteArrayBuffer blob = new ByteArrayBuffer(
                    Base64.getMimeDecoder().decode(armored.replace(BEGIN, "").replace(END, "")));
            blob.rpos(MAGIC.length + Integer.BYTES);
            PublicKey key = blob.getPublicKey();
            if (!List.of(blob.getString(), blob.getString(), blob.getString()).equals(List.of(NAMESPACE, "", HASH))
                    || KeyUtils.findMatchingKey(key, trusted) == null) {
                return false;
            }
            Signature verifier = NamedFactory.create(BuiltinSignatures.VALUES, algorithmFor(key));
            verifier.initVerifier(null, key);
            verifier.update(null, signedData(message));
            return verifier.verify(null, blob.getBytes());
        } catch (Exception malformed) {
            return false;
        }
    }

    private static String algorithmFor(PublicKey key) {
        String type = KeyUtils.getKeyType(key);
        return type.equals("ssh-rsa") ? "rsa-sha2-512" : type;
    }

    private static byte[] signedData(byte[] message) throws NoSuchAlgorithmException {
        ByteArrayBuffer data = new ByteArrayBuffer();
        data.putRawBytes(MAGIC);
        Stream.of(NAMESPACE, "", HASH).forEach(data::putString);
        data.putBytes(MessageDigest.getInstance("SHA-512").digest(message));
        return data.getCompactData();
    }
}
