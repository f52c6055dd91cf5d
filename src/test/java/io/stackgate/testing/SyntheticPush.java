package io.stackgate.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpHeaders;
import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.Map;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.transport.PacketLineOut;

/** A push of any length that needs no repository, and can stop at a chosen byte. It never ends as a pack should. */
public final class SyntheticPush implements AutoCloseable {
    private static final byte[] FILE = new byte[1 << 20];

    private final Socket socket;
    private final OutputStream out;

    private SyntheticPush(Client service, String project, String framing) throws IOException {
        URI address = URI.create(service.base());
        socket = new Socket(address.getHost(), address.getPort());
        out = socket.getOutputStream();
        String login = Base64.getEncoder().encodeToString(("any:" + service.token()).getBytes(UTF_8));
        out.write(String.join(
                        "\r\n",
                        "POST /git/" + project + ".git/git-receive-pack HTTP/1.1",
                        "Host: " + address.getAuthority(),
                        "Authorization: Basic " + login,
                        "Content-Type: application/x-git-receive-pack-request",
                        "Connection: close",
                        framing,
                        "",
                        "")
                .getBytes(UTF_8));
    }

    /** Says how long it is, and sends nothing. */
    public static SyntheticPush declaring(Client service, String project, long bytes) throws IOException {
        return new SyntheticPush(service, project, "Content-Length: " + bytes);
    }

    /** Comes in chunks, as Git sends all but small pushes. */
    public static SyntheticPush streamed(Client service, String project) throws IOException {
        SyntheticPush push = new SyntheticPush(service, project, "Transfer-Encoding: chunked");
        ByteArrayOutputStream start = new ByteArrayOutputStream();
        PacketLineOut commands = new PacketLineOut(start);
        commands.writeString("0".repeat(40) + " " + "1".repeat(40) + " refs/heads/large\0 report-status");
        commands.end();
        int version = 2;
        int files = 10_000;
        start.writeBytes(ByteBuffer.allocate(12)
                .put("PACK".getBytes(UTF_8))
                .putInt(version)
                .putInt(files)
                .array());
        push.send(start.toByteArray());
        return push;
    }

    /** Sends files of 1 MiB, uncompressed. */
    public SyntheticPush sendMebibytes(int count) throws IOException {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        entry.writeBytes(header(FILE.length));
        Deflater storing = new Deflater(Deflater.NO_COMPRESSION);
        try (OutputStream content = new DeflaterOutputStream(entry, storing)) {
            content.write(FILE);
        } finally {
            storing.end();
        }
        byte[] bytes = entry.toByteArray();
        for (int i = 0; i < count; i++) {
            send(bytes);
        }
        return this;
    }

    /** Says that a file of that length follows. */
    public SyntheticPush startFile(int bytes) throws IOException {
        send(header(bytes));
        return this;
    }

    /** Sends no more, and reads the reply. Its text includes its head. */
    public Reply reply() throws IOException {
        socket.shutdownOutput();
        String text = new String(socket.getInputStream().readAllBytes(), UTF_8);
        return new Reply(
                Integer.parseInt(text.split(" ", 3)[1]), text, HttpHeaders.of(Map.of(), (name, value) -> true));
    }

    /** The type, then the length from its lowest bits: four, and then seven in each byte. The top bit says that more follow. */
    private static byte[] header(int length) {
        ByteArrayOutputStream header = new ByteArrayOutputStream();
        int next = (Constants.OBJ_BLOB << 4) | (length & 0xF);
        for (int rest = length >> 4; rest > 0; rest >>= 7) {
            header.write(next | 0x80);
            next = rest & 0x7F;
        }
        header.write(next);
        return header.toByteArray();
    }

    private void send(byte[] chunk) throws IOException {
        out.write((Integer.toHexString(chunk.length) + "\r\n").getBytes(UTF_8));
        out.write(chunk);
        out.write("\r\n".getBytes(UTF_8));
    }

    @Override
    public void close() throws IOException {
        socket.close();
    }
}
