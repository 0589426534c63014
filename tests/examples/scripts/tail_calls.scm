;; Neither the stack nor the heap has room for a frame per round.
; limit: 2
; stress: 2003
(define (show x) (display x) (newline))

(define (even? n) (or (= n 0) (odd? (- n 1))))
(define (odd? n) (and (not (= n 0)) (even? (- n 1))))
(show (even? 200001)) ; prints: #f

(define (count-down n)
  (cond ((= n 0) 'done)
        (else (let ((next (- n 1)))
                (begin 'ignored (if #t (count-down next)))))))
(show (count-down 200000)) ; prints: done

(show (let loop ((n 0) (sum 0))
        (if (> n 200000) sum (loop (+ n 1) (+ sum n))))) ; prints: 20000100000
