//! Why a call failed.

use super::Problem;
use crate::game::SetupError;
use crate::lab::Failure;
use crate::table::export::ExportError;
use crate::table::store::{MANIFEST, OpenError, SaveError};

/// Why a call failed. It displays as a message that names the place and the cause.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
    problems: Vec<Problem>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// There is no project at the path.
    NoProject,
    /// The call asks for something that is not there, such as an encounter or a bot.
    Request,
    /// The content has errors; see [`Error::problems`].
    Content,
    /// The call would have replaced someone's files.
    WouldOverwrite,
    /// A file could not be read or written.
    File,
}

impl Error {
    fn new(kind: ErrorKind, cause: &impl ToString, problems: &[crate::table::Problem]) -> Self {
        Self {
            kind,
            message: cause.to_string(),
            problems: problems.iter().cloned().map(Problem).collect(),
        }
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The errors in the content that stood in the way.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl From<OpenError> for Error {
    fn from(error: OpenError) -> Self {
        match &error {
            OpenError::NoProject(_) => Self::new(ErrorKind::NoProject, &error, &[]),
            OpenError::UnknownGame { .. } => Self::new(ErrorKind::File, &error, &[]),
            OpenError::Manifest(fault) => Self::new(
                ErrorKind::Content,
                &error,
                &[crate::table::Problem::in_file(MANIFEST, fault)],
            ),
        }
    }
}

impl From<SaveError> for Error {
    fn from(error: SaveError) -> Self {
        let is_anothers = matches!(
            error,
            SaveError::Occupied { .. } | SaveError::ChangedOnDisk(_) | SaveError::Conflict { .. }
        );
        Self::new(
            if is_anothers {
                ErrorKind::WouldOverwrite
            } else {
                ErrorKind::File
            },
            &error,
            &[],
        )
    }
}

impl From<SetupError> for Error {
    fn from(error: SetupError) -> Self {
        match &error {
            SetupError::Content(problems) => Self::new(ErrorKind::Content, &error, problems),
            SetupError::Request(_) => Self::new(ErrorKind::Request, &error, &[]),
        }
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Setup(error) => error.into(),
            Failure::Stopped => Self::new(ErrorKind::Request, &failure, &[]),
        }
    }
}

impl From<ExportError> for Error {
    fn from(error: ExportError) -> Self {
        match &error {
            ExportError::Problems(problems) => Self::new(ErrorKind::Content, &error, problems),
            ExportError::WouldOverwrite(_) => Self::new(ErrorKind::WouldOverwrite, &error, &[]),
            ExportError::Request(_) => Self::new(ErrorKind::Request, &error, &[]),
            ExportError::Write(_) | ExportError::Unreadable(_) | ExportError::Sheet(_) => {
                Self::new(ErrorKind::File, &error, &[])
            }
        }
    }
}
