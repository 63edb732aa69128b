//! A TCP stream that times its writes well, gives up on a caller who does not
//! read, and closes gently.

use std::io::{self, IoSlice};
use std::mem;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt, ReadBuf};
use tokio::net::TcpStream;
use tokio::task::yield_now;
use tokio::time::{Sleep, sleep, timeout};

/// How long a silent caller is given to notice that the connection is closing.
const LINGER: Duration = Duration::from_millis(500);

pub struct Socket {
    stream: TcpStream,
    write_timeout: Duration,
    answer: Answer,
    caller_has_finished: bool,
}

/// How far the current answer has got.
enum Answer {
    Awaited,
    /// Held until the other ready requests have been worked out. Answers then
    /// leave in a burst, which wakes their reader once rather than once each.
    Held,
    /// The deadline runs from the first write that blocks until the last byte,
    /// so reading a little now and then does not put it off.
    Leaving {
        deadline: Option<Pin<Box<Sleep>>>,
    },
}

impl Socket {
    pub fn new(stream: TcpStream, write_timeout: Duration) -> Self {
        // Only a socket that is already closed refuses this.
        let _ = stream.set_nodelay(true);
        Self {
            stream,
            write_timeout,
            answer: Answer::Awaited,
            caller_has_finished: false,
        }
    }

    /// Discards what the caller is still sending. Closing with bytes unread
    /// would reset the connection, and lose them the refusal of their upload.
    pub async fn close(mut self) {
        if !self.caller_has_finished && self.stream.shutdown().await.is_ok() {
            let mut scrap = vec![0; 16 << 10];
            while let Ok(Ok(1..)) = timeout(LINGER, self.stream.read(&mut scrap)).await {}
        }
    }
}

/// Has the task polled again once the others that are ready have had a turn.
fn after_other_tasks<T>(context: &mut Context) -> Poll<T> {
    if pin!(yield_now()).poll(context).is_ready() {
        context.waker().wake_by_ref();
    }
    Poll::Pending
}

impl AsyncRead for Socket {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let room = buffer.remaining();
        ready!(Pin::new(&mut self.stream).poll_read(context, buffer))?;
        // Hyper takes the end of the stream for a hang-up. Some callers only close
        // their sending side, so let an answer that needs no waiting go out first.
        if buffer.remaining() == room {
            let is_news = !mem::replace(&mut self.caller_has_finished, true);
            if is_news || matches!(self.answer, Answer::Held) {
                return after_other_tasks(context);
            }
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Socket {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let Self {
            stream,
            write_timeout,
            answer,
            ..
        } = self.get_mut();
        match answer {
            Answer::Awaited => {
                *answer = Answer::Held;
                return after_other_tasks(context);
            }
            Answer::Held => *answer = Answer::Leaving { deadline: None },
            Answer::Leaving { .. } => {}
        }
        let written = Pin::new(stream).poll_write_vectored(context, slices);
        if let (Poll::Pending, Answer::Leaving { deadline }) = (&written, answer) {
            ready!(
                deadline
                    .get_or_insert_with(|| Box::pin(sleep(*write_timeout)))
                    .as_mut()
                    .poll(context)
            );
            return Poll::Ready(Err(io::ErrorKind::TimedOut.into()));
        }
        written
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    /// Hyper flushes only once it has written all that it has.
    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        self.answer = Answer::Awaited;
        Pin::new(&mut self.stream).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.stream).poll_shutdown(context)
    }
}
