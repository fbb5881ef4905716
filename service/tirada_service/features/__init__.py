"""A folder for each subject. None of them knows which game a campaign plays."""
