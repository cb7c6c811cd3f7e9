//! Downloads the current map from the server, one piece per request.

use super::Session;
use crate::client::flood_limit::CommandChannel;
use crate::error::DownloadError;

const MEBIBYTE: usize = 1 << 20;
const MAX_DOWNLOAD_MEBIBYTES: usize = 64;

impl Session {
    pub fn start_download(&mut self) {
        if self.world.download.is_none() {
            self.world.download = Some(Vec::new());
            self.channel
                .queue_command(format!("download {}", self.world.map_path()));
        }
    }

    /// Takes a piece of the file, which is `None` if the server refuses it. Returns the result once
    /// the download has ended. A file that has not been asked for is ignored.
    pub(super) fn receive_download_piece(
        &mut self,
        piece: Option<&[u8]>,
        percent: u8,
    ) -> Option<Result<Vec<u8>, DownloadError>> {
        let mut file = self.world.download.take()?;
        let Some(piece) = piece else {
            return Some(Err(DownloadError::Refused));
        };
        if file.len() + piece.len() > MAX_DOWNLOAD_MEBIBYTES * MEBIBYTE {
            return Some(Err(DownloadError::TooLarge {
                max_mebibytes: MAX_DOWNLOAD_MEBIBYTES,
            }));
        }
        file.extend(piece);
        if percent >= 100 {
            return Some(Ok(file));
        }
        self.world.download = Some(file);
        self.channel.queue_command("nextdl".to_owned());
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_download_that_never_ends_is_given_up_and_one_that_was_not_asked_for_is_ignored() {
        let mut session = Session::new(1);
        let piece = vec![0; MEBIBYTE];
        assert_eq!(session.receive_download_piece(Some(&piece), 100), None);
        session.start_download();
        let result = (0..100).find_map(|_| session.receive_download_piece(Some(&piece), 50));
        assert!(result.unwrap().unwrap_err().to_string().contains("64 MiB"));
    }
}
