; stress: 101
(define (show x) (display x) (newline))

(define (safe? column distance placed)
  (or (null? placed)
      (let ((offset (- (car placed) column)))
        (and (not (or (= offset 0) (= offset distance) (= offset (- distance))))
             (safe? column (+ distance 1) (cdr placed))))))

(define (solutions size row placed)
  (define (from column)
    (cond ((= column size) 0)
          ((safe? column 1 placed)
           (+ (solutions size (+ row 1) (cons column placed)) (from (+ column 1))))
          (else (from (+ column 1)))))
  (if (= row size) 1 (from 0)))

(show (solutions 7 0 '())) ; prints: 40
