//! A TCP stream that leaves little in the kernel, gives up on a caller who does
//! not read, and closes gently.
//!
//! Neither hyper 1.13 nor `axum::serve` has a deadline for writes, and both close
//! without reading what the caller is still sending.

use std::io::{self, IoSlice};
use std::net::Shutdown;
use std::pin::Pin;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, Interest, ReadBuf};
use tokio::net::TcpStream;
use tokio::net::tcp::ReadHalf;
use tokio::time::{Sleep, sleep, sleep_until, timeout};

use super::outgoing::Outgoing;
use crate::os;

/// How long a silent caller is given to notice that the connection is closing.
const LINGER: Duration = Duration::from_millis(500);

/// The kernel takes one more piece of an answer only while it has less than this
/// unsent. Left alone it takes megabytes, which a container is charged for.
const MOST_UNSENT: u32 = 4 << 10;
const PIECE: usize = 16 << 10;

/// With nothing unsent, the kernel takes this much whole. Of more, it may take just a part.
const LAST_PIECE: usize = MOST_UNSENT as usize;

pub struct Socket<'a> {
    /// Only borrowed, so that the stream can be watched for a hang-up meanwhile.
    reader: ReadHalf<'a>,
    write_timeout: Duration,
    /// It runs from the first write that blocks until the answer's last byte, so
    /// reading a little now and then does not put it off.
    write_deadline: Option<Pin<Box<Sleep>>>,
    outgoing: &'a Outgoing,
}

impl Socket<'_> {
    fn stream(&self) -> &TcpStream {
        self.reader.as_ref()
    }

    fn stop_sending(&self) -> io::Result<()> {
        SockRef::from(self.stream()).shutdown(Shutdown::Write)
    }
}

impl<'a> Socket<'a> {
    pub fn new(reader: ReadHalf<'a>, write_timeout: Duration, outgoing: &'a Outgoing) -> Self {
        // Only a socket that is already closed refuses this.
        let _ = reader.as_ref().set_nodelay(true);
        os::limit_unsent_bytes(reader.as_ref(), MOST_UNSENT);
        Self {
            reader,
            write_timeout,
            write_deadline: None,
            outgoing,
        }
    }

    pub fn write_timed_out(&self) -> bool {
        self.write_deadline
            .as_ref()
            .is_some_and(|deadline| deadline.is_elapsed())
    }

    /// Discards what the caller is still sending, since closing with bytes unread
    /// would reset the connection and lose them the refusal of their upload. Then
    /// waits for the end of the answer to leave.
    pub async fn close(mut self) {
        if self.stop_sending().is_ok() {
            let mut scrap = vec![0; 16 << 10];
            while let Ok(Ok(1..)) = timeout(LINGER, self.reader.read(&mut scrap)).await {}
        }
        while os::has_unsent_bytes(self.stream()) && self.stream().peer_addr().is_ok() {
            sleep(LINGER / 10).await;
        }
    }

    fn poll_send(&self, context: &mut Context, slices: &[IoSlice]) -> Poll<io::Result<usize>> {
        let left: usize = slices.iter().map(|slice| slice.len()).sum();
        let is_last = left <= LAST_PIECE;
        let mut room = if is_last {
            left
        } else {
            PIECE.min(left - LAST_PIECE)
        };
        let piece = Vec::from_iter(slices.iter().map(|slice| {
            let length = slice.len().min(room);
            room -= length;
            IoSlice::new(&slice[..length])
        }));
        loop {
            ready!(self.stream().poll_write_ready(context))?;
            // This send ends the answer, and cannot block. Saying so before it means that a
            // caller who has the answer finds it counted.
            if is_last && !os::has_unsent_bytes(self.stream()) {
                self.outgoing.caught_up();
            }
            let send = || os::send_apart(self.stream(), &piece);
            match self.stream().try_io(Interest::WRITABLE, send) {
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => {}
                sent => return Poll::Ready(sent),
            }
        }
    }
}

/// Unless it is reset, the kernel keeps unsent bytes for minutes, outside any limit.
impl Drop for Socket<'_> {
    fn drop(&mut self) {
        if os::has_unsent_bytes(self.stream()) {
            let _ = self.stream().set_zero_linger();
        }
    }
}

impl AsyncRead for Socket<'_> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.reader).poll_read(context, buffer)
    }
}

impl AsyncWrite for Socket<'_> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let written = self.poll_send(context, slices);
        if written.is_pending() {
            let due = self.outgoing.ready_at() + self.write_timeout;
            let deadline = self
                .write_deadline
                .get_or_insert_with(|| Box::pin(sleep_until(due.into())));
            ready!(deadline.as_mut().poll(context));
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// Hyper flushes only once it has written all that it has.
    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        self.write_deadline = None;
        self.outgoing.caught_up();
        Poll::Ready(Ok(()))
    }

    fn poll_shutdown(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(self.stop_sending())
    }
}
